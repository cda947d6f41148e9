package secrets

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/readback-mcp/readback/browser"
)

// AddFields makes secrets of what a server or a person put into the tab's password, card and code fields.
func (s *Set) AddFields(ctx context.Context, tab *browser.Tab) { s.addFields(ctx, tab) }

// addFields returns the values, and the whole of each that is spread over a row of boxes.
func (s *Set) addFields(ctx context.Context, tab *browser.Tab) (values []string) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	held, _ := tab.SecretValues(ctx) // the frames that did answer still count
	for _, field := range held {
		// A row of dots stands for a password that the server keeps to itself.
		if strings.ContainsFunc(field.Value, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			s.Add(field.Value, field.Name)
			values = append(values, field.Value)
		}
	}
	for _, whole := range joinedBoxes(values) {
		s.Add(whole)
		values = append(values, whole)
	}
	return values
}

// joinedBoxes joins each run of short values of one length, such as the digits of a code or the groups of a card.
func joinedBoxes(values []string) (joined []string) {
	for start, end := 0, 0; start < len(values); start = end {
		for end < len(values) && len(values[end]) == len(values[start]) {
			end++
		}
		if end-start > 1 && len(values[start]) < gram {
			joined = append(joined, strings.Join(values[start:end], ""))
		}
	}
	return joined
}

// minCode is the fewest digits of a code. A shorter number is masked only where it is a whole string.
const minCode = 3

// ScrubFields is AddFields for a script's result, which may hold a field's value with no name beside it. A value that
// is too short or common to be masked in prose is masked here as a whole string, and a code as any number.
func (s *Set) ScrubFields(ctx context.Context, tab *browser.Tab, result json.RawMessage) json.RawMessage {
	short := slices.DeleteFunc(s.addFields(ctx, tab), func(value string) bool { return !isWeak(value) })
	if len(short) == 0 || result == nil {
		return result
	}
	return s.rewrite(result, func(text string, quoted bool) string {
		var spans [][2]int
		for _, value := range short {
			isCode := len(value) >= minCode && strings.ContainsFunc(value, unicode.IsDigit)
			if text == value && quoted {
				return Mask
			} else if isCode {
				spans = append(spans, slices.DeleteFunc(occurrences(text, value), func(span [2]int) bool { return !standsAlone(text, span) })...)
			}
		}
		return masked(text, merged(spans))
	})
}

// AddSent makes secrets of what the requests carry in the named fields, as a form or as JSON.
func (s *Set) AddSent(requests []browser.Request, names map[string]bool) {
	for _, r := range requests {
		var object map[string]any
		_ = json.Unmarshal([]byte(r.Payload), &object) // it is one or the other
		form, _ := url.ParseQuery(r.Payload)
		for name := range names {
			text, _ := object[name].(string)
			s.Add(cmp.Or(text, form.Get(name)), name)
		}
	}
}
