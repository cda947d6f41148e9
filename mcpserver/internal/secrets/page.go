package secrets

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/readback-mcp/readback/browser"
)

// AddFields makes secrets of what a server or a person put into the tab's password, card and code fields.
func (s *Set) AddFields(ctx context.Context, tab *browser.Tab) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	held, _ := tab.SecretValues(ctx) // the frames that did answer still count
	for _, field := range held {
		// A row of dots stands for a password that the server keeps to itself.
		if strings.ContainsFunc(field.Value, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			s.Add(field.Value, field.Name)
		}
	}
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
