package secrets

import (
	"context"

	"github.com/readback-mcp/readback/browser"
)

type contextKey struct{}

// Context makes the work under ctx keep the set's secrets, in the browser too.
func (s *Set) Context(ctx context.Context) context.Context {
	if s.Load != nil {
		s.Load(ctx)
	}
	return browser.WithSecrets(context.WithValue(ctx, contextKey{}, s), s, s.Guarded())
}

// Veil masks the guarded secrets of ctx in a text that a caller's question is
// about to be tested against.
func Veil(ctx context.Context, text string) string {
	if s, ok := ctx.Value(contextKey{}).(*Set); ok {
		return s.Guarded().ScrubKnown(text)
	}
	return text
}
