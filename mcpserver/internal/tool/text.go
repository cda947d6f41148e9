package tool

import (
	"fmt"
	"reflect"
	"strings"
)

// defaultClip is the most characters of one quoted string on a line.
const defaultClip = 300

// Own marks a string as the program's own words, to be printed without quotes.
// Text from a page must never be converted to it.
type Own string

// Clipped is a string to be quoted at a length of its own.
type Clipped struct {
	text  string
	limit int
}

// Clip quotes at most limit characters of text.
func Clip(text string, limit int) Clipped { return Clipped{text, limit} }

// Shorten cuts text after limit characters, and marks the cut.
func Shorten(text string, limit int) string {
	for i := range text {
		if limit--; limit < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// Text builds the text of a reply.
//
// Formats are constants. Every argument that could hold page text, which is
// anything but an [Own], a [Verdict], a number or a boolean, is scrubbed of
// secrets, clipped, escaped and quoted, so a tool cannot forget to.
type Text struct {
	scrub   func(string) string
	blocks  []block
	verdict Verdict
	failure *Failure
	images  []Image
}

// block is one line, or one fenced run of page text.
type block struct {
	text    string
	fenced  bool
	verdict bool
}

// NewText returns an empty text that passes what it is given through scrub.
func NewText(scrub func(string) string) *Text {
	if scrub == nil {
		scrub = func(s string) string { return s }
	}
	return &Text{scrub: scrub}
}

// Verdict starts a line with v. A space follows unless the rest is empty or
// starts with punctuation.
func (t *Text) Verdict(v Verdict, format string, args ...any) {
	rest := t.sprint(format, args)
	if rest != "" && !strings.ContainsAny(rest[:1], ":., ") {
		rest = " " + rest
	}
	t.blocks = append(t.blocks, block{text: string(v) + rest, verdict: true})
	if v.weight() >= t.verdict.weight() {
		t.verdict = v
	}
}

// Line starts a line.
func (t *Text) Line(format string, args ...any) {
	t.blocks = append(t.blocks, block{text: t.sprint(format, args)})
}

// Add continues the last line, or starts one if there is none to continue.
func (t *Text) Add(format string, args ...any) {
	if len(t.blocks) == 0 || t.blocks[len(t.blocks)-1].fenced {
		t.Line(format, args...)
		return
	}
	t.blocks[len(t.blocks)-1].text += t.sprint(format, args)
}

// Page adds page text of any length, inside the fence.
func (t *Text) Page(text string) {
	t.blocks = append(t.blocks, block{text: strings.TrimRight(t.scrub(text), "\n"), fenced: true})
}

// Image adds a picture.
func (t *Text) Image(mime string, data []byte) {
	t.images = append(t.images, Image{MIME: mime, Data: data})
}

// String returns the whole text, without the size cap.
func (t *Text) String() string { return join(t.blocks) }

// Reply finishes the text as the reply of the named tool, within the size cap.
// What is cut goes to keep, which returns the handle that recovers it.
func (t *Text) Reply(name string, keep func(string) string) Reply {
	return Reply{
		Tool: name, Verdict: t.verdict, Outcome: t.verdict.outcome(),
		Text: capped(t.blocks, keep), Error: t.failure, Images: t.images,
	}
}

func join(blocks []block) string {
	lines := make([]string, len(blocks))
	for i, b := range blocks {
		lines[i] = b.text
		if b.fenced {
			lines[i] = fence(b.text)
		}
	}
	return strings.Join(lines, "\n")
}

func (t *Text) sprint(format string, args []any) string {
	safe := make([]any, len(args))
	for i, arg := range args {
		safe[i] = t.printable(arg)
	}
	return fmt.Sprintf(format, safe...)
}

// shown prints as it is under any verb, so %q does not quote twice.
type shown string

func (s shown) Format(state fmt.State, _ rune) {
	_, _ = fmt.Fprintf(state, fmt.FormatString(state, 's'), string(s)) // writes to memory
}

func (t *Text) printable(arg any) any {
	switch arg := arg.(type) {
	case Own:
		return shown(oneLine(t.scrub(string(arg))))
	case Verdict:
		return shown(arg)
	case Clipped:
		return shown(quote(t.scrub(arg.text), arg.limit))
	case error:
		return t.printable(Clip(arg.Error(), 2*defaultClip))
	}
	switch value := reflect.ValueOf(arg); {
	case value.CanInt(), value.CanUint(), value.CanFloat(), value.Kind() == reflect.Bool:
		return arg
	case value.Kind() == reflect.Slice && value.Type().Elem().Kind() != reflect.Uint8:
		items := make([]string, value.Len())
		for i := range items {
			items[i] = fmt.Sprint(t.printable(value.Index(i).Interface()))
		}
		return shown(strings.Join(items, ", "))
	case value.Kind() == reflect.Slice:
		return t.printable(string(value.Bytes()))
	}
	return t.printable(Clip(fmt.Sprint(arg), defaultClip))
}
