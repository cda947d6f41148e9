package approval

import (
	"crypto/rand"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const (
	maxFields     = 100
	maxValueChars = 1000
	maxNameChars  = 100
	masked        = "(masked)"
)

// Write is a held request as a person is shown it. It holds no secret, and its
// strings are the page's: print them through [Write.String].
type Write struct {
	Version int       `json:"version"`
	ID      string    `json:"id"`
	Held    time.Time `json:"held"`
	Method  string    `json:"method"`
	// URL has no query: that is among the fields.
	URL    string  `json:"url"`
	Fields []Field `json:"fields,omitempty"`
	// More counts the fields that are left out.
	More int `json:"more,omitempty"`
	// Partial is set if Chrome did not show all of the body.
	Partial bool `json:"partial,omitempty"`
	// Beacon is set if it looks like analytics.
	Beacon bool `json:"beacon,omitempty"`
}

// Field is one value of a write.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value,omitempty"`
	// Note, in our own words, stands for a value or says what it lacks.
	Note string `json:"note,omitempty"`
}

// show masks what scrub knows, the hidden values, and what is named or shaped like a password or a card.
func (p payload) show(scrub func(string) string, hidden []string, now time.Time) Write {
	w := Write{Version: formatVersion, ID: rand.Text(), Held: now, Method: p.method, URL: p.endpoint, Partial: p.partial, More: max(0, len(p.params)-maxFields)}
	if address, err := url.Parse(p.endpoint); err == nil {
		address.User = nil // "https://bank.example@elsewhere" would mislead
		w.URL = address.String()
	}
	w.URL = tool.Shorten(scrub(w.URL), maxValueChars)
	for _, each := range p.params[:len(p.params)-w.More] {
		var f Field
		f.Name = tool.Shorten(scrub(each.name), maxNameChars)
		switch {
		case each.value == "":
		case each.token():
			f.Note = "(a token that may change)"
		case value.IsSecretName(each.name) || value.IsCardNumber(each.value) || slices.Contains(hidden, each.value),
			scrub("v="+url.QueryEscape(each.value)) == "v="+secrets.Mask: // a short secret is known only as a whole value
			f.Note = masked
		case !utf8.ValidString(each.value):
			f.Note = fmt.Sprintf("(%d bytes that are not text)", len(each.value))
		default:
			whole := scrub(each.value)
			f.Value = tool.Shorten(whole, maxValueChars)
			if cut := utf8.RuneCountInString(whole) - maxValueChars; cut > 0 {
				f.Note = fmt.Sprintf("(and %d more characters)", cut)
			}
		}
		w.Fields = append(w.Fields, f)
	}
	return w
}

// String shows the write with a line for each value. Page text is quoted and
// escaped, so that it can neither drive a terminal nor pass for another line.
func (w Write) String() string {
	bare := func(text string) string { return strings.Trim(strconv.QuoteToASCII(text), `"`) }
	lines := []string{bare(w.Method) + " " + bare(w.URL)}
	for _, f := range w.Fields {
		line := "  " + strconv.Quote(f.Name) + ":"
		if f.Value != "" || f.Note == "" {
			line += " " + strconv.Quote(f.Value)
		}
		lines = append(lines, strings.TrimRight(line+" "+bare(f.Note), " "))
	}
	if w.More > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more values, which are not shown", w.More))
	}
	if w.Partial {
		lines = append(lines, "  and the content of a file or a stream, which cannot be shown")
	}
	return strings.Join(lines, "\n")
}
