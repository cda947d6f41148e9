package office

import (
	"errors"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/compose"
)

// markup is the HTML that a text document is translated into, so that it gets
// the notation, tables and links of a web page.
type markup struct {
	strings.Builder
	lists []string // the tags of the open lists
	code  bool     // a listing is open
	full  bool
}

// put adds HTML. Styles and links can repeat their text without end, so it stops at the limit of a page.
func (m *markup) put(parts ...string) {
	for _, part := range parts {
		if m.full = m.full || m.Len()+len(part) > content.MaxBytes; !m.full {
			m.WriteString(part)
		}
	}
}

func (m *markup) closeTo(depth int) {
	if m.code {
		m.put("</pre>")
		m.code = false
	}
	for ; len(m.lists) > depth; m.lists = m.lists[:len(m.lists)-1] {
		m.put("</", m.lists[len(m.lists)-1], ">")
	}
}

func (m *markup) block(tag, inner string) {
	m.closeTo(0)
	m.put("<", tag, ">", inner, "</", tag, ">")
}

// item adds an item at a level from 0. Its number is 0 for a bullet.
func (m *markup) item(level, number int, inner string) {
	tag := "ul"
	if number > 0 {
		tag = "ol"
	}
	m.closeTo(level + 1)
	if len(m.lists) > level && (m.lists[level] != tag || number == 1) {
		m.closeTo(level)
	}
	if len(m.lists) <= level {
		m.lists = append(m.lists, tag)
		m.put(fmt.Sprintf(`<%s start="%d">`, tag, number))
	}
	m.put("<li>", inner)
}

func (m *markup) codeLine(inner string) {
	if !m.code {
		m.block("div", "")
		m.put("<pre>")
		m.code = true
	}
	m.put(inner, "\n")
}

// A cell is HTML. It is empty where the one above reaches down into its place.
type cell struct {
	inner      string
	across     int
	mergedDown bool
}

func (m *markup) table(rows [][]cell, headed bool) {
	m.closeTo(0)
	m.put("<table>")
	above := map[int]string{}
	for y, row := range rows {
		tag, x := "td", 0
		if y == 0 && headed && len(rows) > 1 {
			tag = "th"
		}
		m.put("<tr>")
		for _, c := range row {
			if c.mergedDown {
				c.inner = above[x]
			}
			m.put(fmt.Sprintf(`<%s colspan="%d">`, tag, max(c.across, 1)), c.inner, "</", tag, ">")
			above[x] = c.inner
			x += max(c.across, 1)
		}
	}
	m.put("</table>")
}

// html closes what is open.
func (m *markup) html() string {
	m.closeTo(0)
	return m.String()
}

func (m *markup) writeTo(w *compose.Writer) error {
	if source := m.html(); !m.full {
		return appendHTML(w, source)
	}
	return errLong
}

func appendHTML(w *compose.Writer, source string) error {
	page, err := content.Parse(source, "")
	if errors.Is(err, content.ErrTooLarge) || w.Offset() > content.MaxBytes {
		return errLong
	}
	if err != nil {
		return err
	}
	for i, t := range page.Tables {
		page.Tables[i].Total = len(t.Rows) // a document has no further pages
	}
	w.Append(page)
	return nil
}

// A look is how a run of text is set, as far as that changes what it says.
type look struct {
	hidden, struck, raised, lowered, code bool
	href                                  string
}

// runs gathers text, and joins neighbours that look alike: editors split words at will.
type runs struct {
	out     strings.Builder
	pending strings.Builder
	look    look
	// prose is set once there is visible text that is not code.
	prose, code bool
}

func (r *runs) add(text string, l look) { r.addHTML(html.EscapeString(text), l) }

func (r *runs) addHTML(inner string, l look) {
	if l != r.look {
		r.flush()
	}
	if strings.TrimSpace(inner) != "" && inner != "<br>" {
		r.prose, r.code = r.prose || !l.code, r.code || l.code
	}
	r.look = l
	r.pending.WriteString(inner)
}

func (r *runs) flush() {
	inner := r.pending.String()
	r.pending.Reset()
	if inner == "" || r.out.Len() > content.MaxBytes {
		return
	}
	wrap := func(wanted bool, tag, attributes string) {
		if wanted {
			inner = "<" + tag + attributes + ">" + inner + "</" + tag + ">"
		}
	}
	wrap(r.look.code, "code", "")
	wrap(r.look.raised, "sup", "")
	wrap(r.look.lowered, "sub", "")
	wrap(r.look.struck, "s", "")
	wrap(r.look.href != "", "a", ` href="`+html.EscapeString(r.look.href)+`"`)
	wrap(r.look.hidden, "span", " hidden")
	r.out.WriteString(inner)
}

func (r *runs) html() string {
	r.flush()
	return r.out.String()
}

func isTypewriter(font string) bool {
	font = strings.ToLower(font)
	return strings.HasSuffix(font, "mono") || slices.ContainsFunc([]string{"courier", "consolas", "menlo", "monaco", " code"}, func(name string) bool {
		return strings.Contains(font, name)
	})
}
