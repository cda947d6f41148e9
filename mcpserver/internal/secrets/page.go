package secrets

import (
	"context"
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
