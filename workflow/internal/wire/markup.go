package wire

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// maxPlain is the longest text that is read as one message about the outcome.
const maxPlain = 400

var crashes = words.NewList(`fatal error|parse error|uncaught exception|traceback most recent call last|internal server error|sqlstate|stack trace|server error in`)

// plain reads a body, or a message in one, that is only text.
func (r *reader) plain(text string) {
	if r.echo(text) {
		return
	}
	text = strings.Trim(text, `"`)
	folded := words.Fold(text[:min(len(text), maxPlain)])
	switch {
	case crashes.In(folded):
		r.take(Breaks)
	case len(text) > maxPlain:
		return
	case text == "false", text == "-1", badStatus.Is(folded), words.ToneOf(text) == words.Failure:
		r.take(Refuses)
	case text == "0", words.ToneOf(text) == words.Complaint:
		r.take(Doubts)
	case text == "1", goodStatus.Is(folded), words.ToneOf(text) == words.Success:
		r.take(Affirms)
		return
	default:
		return
	}
	r.say("", text)
}

// flight reads the rows that a React server action answers with. Row 0 points
// at the action's result, and the other rows are the page, drawn again.
func (r *reader) flight(body string) bool {
	rows := map[string]string{}
	for line := range strings.Lines(body) {
		if id, row, ok := strings.Cut(strings.TrimSpace(line), ":"); ok && len(id) < 4 {
			rows[id] = row
		}
	}
	_, pointer, ok := strings.Cut(rows["0"], `"$@`)
	if !ok {
		return false
	}
	id, _, _ := strings.Cut(pointer, `"`)
	if strings.HasPrefix(rows[id], "E{") {
		r.take(Breaks)
	}
	r.Returned = true
	for _, document := range Documents(rows[id]) {
		r.node(document, 0)
	}
	return true
}

// components reads the validation errors that Livewire keeps in the snapshot of
// each component. The rest of a snapshot is the component's own data.
func (r *reader) components(value any) {
	list, _ := value.([]any)
	for _, item := range list {
		component, _ := item.(map[string]any)
		for _, document := range Documents(scalar(component["snapshot"])) {
			snapshot, _ := document.(map[string]any)
			if memo, _ := snapshot["memo"].(map[string]any); filled(memo["errors"]) {
				r.take(Refuses)
				r.gather("", memo["errors"], 0)
			}
		}
	}
}

// delta reads the length|type|id|content| records of an ASP.NET partial postback.
func (r *reader) delta(body string) bool {
	parts := strings.SplitN(body, "|", 5)
	if len(parts) < 5 || parts[0] == "" || strings.Trim(parts[0], "0123456789") != "" {
		return false
	}
	r.Markup = true
	if parts[1] == "error" {
		r.take(Breaks)
		r.say("", parts[3])
	}
	return true
}

var (
	faultTag = regexp.MustCompile(`<([\w-]+:)?[Ff]ault>`)
	// A batch has a status line for each of its parts, and gRPC a trailer.
	innerStatus = regexp.MustCompile(`\r\n\r\nHTTP/1\.1 ([45])\d\d |grpc-status: ?[1-9]`)
)

// enclosed reads a failure that a protocol puts inside the body of a good response.
func (r *reader) enclosed(body string) bool {
	if !strings.HasPrefix(body, "--") && !Binary(body) {
		return false
	}
	switch found := innerStatus.FindStringSubmatch(body); {
	case found == nil:
		return false
	case found[1] == "5":
		r.take(Breaks)
	default:
		r.take(Refuses)
	}
	return true
}

// flat reads XML or a query as one object.
func (r *reader) flat(body string) {
	object := map[string]any{}
	for _, p := range Params("", body) {
		object[p.Name[strings.LastIndexByte(p.Name, '.')+1:]] = p.Value
	}
	r.object(object, 0)
}

var errorClasses = words.NewList(`error|errors|errorlist|danger|invalid feedback|failure`)

// markup reads HTML or XML. A page that is shown is judged as a page; this
// matters for the answer that a script or a hidden frame swallows.
func (r *reader) markup(body string) {
	if lower := strings.ToLower(body[:min(len(body), 300)]); !strings.Contains(lower, "<html") &&
		(strings.HasPrefix(lower, "<?xml") || strings.Contains(lower, "envelope") || strings.HasPrefix(lower, "<res") || strings.HasPrefix(lower, "<error")) {
		if r.flat(body); faultTag.MatchString(body) {
			r.take(Refuses)
		}
		return
	}
	r.Markup, r.Blank = true, true
	var title bool
	var texts []string
	var flagged, heading, unseen, hasControls bool
	for tokens := html.NewTokenizer(strings.NewReader(body)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); token.Type {
		case html.StartTagToken, html.SelfClosingTagToken:
			unseen = token.Data == "button" || token.Data == "script" || token.Data == "noscript" || token.Data == "style" || hasAttribute(token, "hidden", "") || hasAttribute(token, "style", "none") || hasAttribute(token, "style", "hidden")
			title = token.Data == "title"
			heading, r.Whole = title || token.Data == "h1", r.Whole || title || token.Data == "html"
			flagged = flagged || slices.ContainsFunc(token.Attr, func(a html.Attribute) bool { return a.Key == "class" && errorClasses.In(words.Split(a.Val)) })
			hasControls = hasControls || token.Data == "input" || token.Data == "textarea"
			r.SignIn = r.SignIn || token.Data == "input" && hasAttribute(token, "type", "password")
		case html.EndTagToken:
			flagged, heading, title, unseen = false, false, false, false
		case html.TextToken:
			text := strings.Join(strings.Fields(token.Data), " ")
			if text == "" || unseen || r.echo(text) {
				continue
			}
			texts, r.Blank = append(texts, text), r.Blank && title
			if flagged && words.ToneOf(text) != words.Success || heading && words.ToneOf(text) == words.Failure {
				r.take(Refuses)
				r.say("", text)
			}
		}
	}
	if whole := strings.Join(texts, "\n"); r.Stance == Silent && !hasControls {
		if documents := Documents(whole); len(documents) == 1 { // JSON in a <pre>, for a hidden frame
			r.node(documents[0], 0)
		} else {
			r.plain(whole)
		}
	}
}

func hasAttribute(token html.Token, key, part string) bool {
	return slices.ContainsFunc(token.Attr, func(a html.Attribute) bool { return a.Key == key && strings.Contains(a.Val, part) })
}
