package researchtools

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const outlineSize = 24

type outlineEntry struct {
	Offset int    `json:"offset"`
	Level  int    `json:"level"`
	Text   string `json:"text"`
}

// fitWindow is [extract.Window] within a number of tokens.
func fitWindow(markdown string, offset, chars, maxTokens int) extract.Part {
	chars = min(chars, 8*maxTokens)
	for {
		part := extract.Window(markdown, offset, chars)
		tokens := extract.Tokens(part.Text)
		if tokens <= maxTokens || chars < 100 {
			return part
		}
		chars = min(chars, utf8.RuneCountInString(part.Text)) * (maxTokens * 19 / 20) / tokens
	}
}

// bareWindow is fitWindow without the addresses of links. The room that they took goes to more text.
func bareWindow(markdown string, offset, chars, maxTokens int) extract.Part {
	part := fitWindow(markdown, offset, chars, maxTokens)
	bare := extract.WithoutAddresses(part.Text)
	longer := extract.Window(markdown, offset, utf8.RuneCountInString(part.Text)*len(part.Text)/max(1, len(bare))*9/10)
	longer.Text = extract.WithoutAddresses(longer.Text)
	if len(longer.Text) > len(bare) && utf8.RuneCountInString(longer.Text) <= chars && extract.Tokens(longer.Text) <= maxTokens {
		return longer
	}
	part.Text = bare
	return part
}

// fragmentOf returns the anchor that an address names. A route and quoted text are none.
func fragmentOf(address string) string {
	_, fragment, _ := strings.Cut(strings.TrimSpace(address), "#")
	fragment, _, _ = strings.Cut(fragment, ":~:")
	if strings.IndexAny(fragment, "/!") == 0 {
		return ""
	}
	return fragment
}

// anchorOf looks a fragment up as a browser would, and then without regard to case.
func anchorOf(page *content.Page, fragment string) (content.Anchor, bool) {
	if anchor, ok := page.Anchors[fragment]; ok {
		return anchor, true
	}
	fragment = unescaped(fragment)
	if anchor, ok := page.Anchors[fragment]; ok {
		return anchor, true
	}
	var first content.Anchor
	found := false
	for id, anchor := range page.Anchors {
		if strings.EqualFold(id, fragment) && (!found || anchor.Whole < first.Whole) {
			first, found = anchor, true
		}
	}
	return first, found
}

func unescaped(fragment string) string {
	if text, err := url.PathUnescape(fragment); err == nil {
		return text
	}
	return fragment
}

// lineStart returns the offset of a line, counted from 0.
func lineStart(markdown string, line int) (offset int) {
	for text := range strings.Lines(markdown) {
		if line--; line < 0 || offset+len(text) == len(markdown) {
			break
		}
		offset += len(text)
	}
	return offset
}

// sectionOf returns the offset of the heading whose words a fragment has, as Markdown's anchors do.
func sectionOf(markdown, fragment string) (offset int, ok bool) {
	slug := func(text string) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	}
	want := slug(unescaped(fragment))
	for _, h := range extract.Outline(markdown) {
		if want != "" && slug(h.Text) == want {
			return h.Offset, true
		}
	}
	return 0, want == "top"
}

// outlineOf keeps the upper levels of headings and, if those are still too
// many, a sample spread over the whole page.
func outlineOf(headings []extract.Heading) []outlineEntry {
	for level := 6; level > 1 && len(headings) > outlineSize; level-- {
		if upper := slices.DeleteFunc(slices.Clone(headings), func(h extract.Heading) bool { return h.Level >= level }); len(upper) > 3 {
			headings = upper
		}
	}
	var entries []outlineEntry
	for i := 0; i < len(headings); i += (len(headings) + outlineSize - 1) / outlineSize {
		entries = append(entries, outlineEntry{headings[i].Offset, headings[i].Level, tool.Shorten(headings[i].Text, 60)})
	}
	return entries
}
