package wire

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// html reads markup that a script or a hidden frame swallowed. A page that is
// shown is judged as a page.
func (r *reader) html(body string) bool {
	if !strings.HasPrefix(body, "<") {
		return false
	}
	doc := ReadDocument(body)
	lower := strings.ToLower(body[:min(len(body), 2000)])
	r.Markup, r.Whole, r.Blank = true, strings.Contains(lower, "<html") || strings.Contains(lower, "<title"), len(doc.Lines) == 0
	r.SignIn = doc.Password
	var texts []string
	for _, line := range doc.Lines {
		if line.Hidden || r.echo(line.Text) {
			continue
		}
		texts = append(texts, line.Text)
		if !line.Error && !line.Heading {
			continue
		}
		if tone := words.Read(line.Text, "").Tone; tone == words.Failure || line.Error && tone != words.Success {
			r.take(Refuses)
			r.say("", line.Text)
		}
	}
	if whole := strings.Join(texts, "\n"); r.Stance == Silent && len(doc.Fields) == 0 && !r.json(whole) { // JSON in a <pre>, for a hidden frame
		r.plain(whole)
	}
	return true
}

// A Document is what a server's answer holds, apart from its form.
type Document struct {
	// Lines are the texts of an HTML page, block by block.
	Lines []Line
	// Data are the values of a JSON answer, or of the JSON in a page's scripts.
	Data []Param
	// Fields are the values that a page's controls hold. A box without a tick has "false".
	Fields []Param
	// Boxes says of each checkbox and radio button whether it is on.
	Boxes    []bool
	Password bool
}

// A Line is a block of text.
type Line struct {
	Text string
	// Message is set where pages put messages, and Error where that is styled as one.
	Message, Error, Heading, Hidden bool
}

// ReadDocument reads an HTML page or a data answer.
func ReadDocument(body string) *Document {
	d := new(Document)
	if !strings.HasPrefix(strings.TrimSpace(body), "<") {
		d.Data = Params("", body)
	} else if root, err := html.Parse(strings.NewReader(body)); err == nil { // it fails only on a page nested too deeply
		w := walker{Document: d}
		w.visit(root, Line{})
	}
	return d
}

type walker struct {
	*Document
	text strings.Builder
}

var inline = strings.Fields("a b i u s em strong span small code kbd mark sub sup abbr bdi font time")

func (w *walker) visit(n *html.Node, outer Line) {
	if n.Type == html.TextNode {
		w.text.WriteString(n.Data)
		return
	}
	if w.control(n) {
		return
	}
	own := presentation(n, outer)
	breaks := own != outer || !slices.Contains(inline, n.Data) || !hasLooseText(n.Parent)
	if breaks {
		w.flush(outer)
	}
	for child := range n.ChildNodes() {
		w.visit(child, own)
	}
	if breaks {
		w.flush(own)
	}
}

func hasLooseText(n *html.Node) bool {
	for child := range n.ChildNodes() {
		if child.Type == html.TextNode && strings.TrimSpace(child.Data) != "" {
			return true
		}
	}
	return false
}

func (w *walker) flush(line Line) {
	if line.Text = strings.Join(strings.Fields(w.text.String()), " "); line.Text != "" {
		w.Lines = append(w.Lines, line)
	}
	w.text.Reset()
}

var errorClasses, messageClasses = words.Named("error-classes"), words.Named("message-classes")

func presentation(n *html.Node, line Line) Line {
	_, hidden := attribute(n, "hidden")
	style, _ := attribute(n, "style")
	role, _ := attribute(n, "role")
	line.Hidden = line.Hidden || hidden || strings.Contains(style, "none") || strings.Contains(style, "hidden")
	line.Heading = line.Heading || n.Data == "h1"
	line.Message = line.Message || role == "alert" || role == "status"
	if class, ok := attribute(n, "class"); ok && !slices.Contains([]string{"html", "body", "main", "form", "button", "a"}, n.Data) {
		class = words.Split(class)
		line.Error = line.Error || errorClasses.In(class)
		line.Message = line.Message || line.Error || messageClasses.In(class)
	}
	return line
}

// control notes the value of an element whose content is not the page's text, and reports whether n is one.
func (w *walker) control(n *html.Node) bool {
	name, _ := attribute(n, "name")
	value, valued := attribute(n, "value")
	switch n.Data {
	case "script":
		for _, document := range Documents(textOf(n)) {
			c := collector{w.Data}
			c.tree("", document, 0)
			w.Data = c.params
		}
		return true
	case "style", "noscript", "template", "title":
		return true
	case "textarea":
		value = textOf(n)
	case "select":
		w.chosen(name, n)
		return true
	case "input":
		kind, _ := attribute(n, "type")
		_, checked := attribute(n, "checked")
		w.Password = w.Password || kind == "password"
		if kind == "checkbox" || kind == "radio" {
			w.Boxes = append(w.Boxes, checked)
		}
		switch {
		case kind == "checkbox" && !checked:
			value = "false"
		case kind == "checkbox" && !valued:
			value = "on"
		case kind == "radio" && !checked:
			return true
		}
	default:
		return false
	}
	if name == "" {
		name, _ = attribute(n, "id")
	}
	w.Fields = append(w.Fields, Param{name, value})
	return true
}

func (w *walker) chosen(name string, list *html.Node) {
	for option := range list.Descendants() {
		if _, selected := attribute(option, "selected"); selected {
			value, valued := attribute(option, "value")
			if !valued {
				value = textOf(option)
			}
			w.Fields = append(w.Fields, Param{name, value})
		}
	}
}

func textOf(n *html.Node) string {
	if n.FirstChild == nil {
		return ""
	}
	return n.FirstChild.Data
}

func attribute(n *html.Node, key string) (string, bool) {
	at := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
	if at < 0 {
		return "", false
	}
	return n.Attr[at].Val, true
}
