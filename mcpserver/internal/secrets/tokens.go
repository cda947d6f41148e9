package secrets

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/extract/value"
)

// maxTokens is how many tokens a session can give back. Later ones are masked for good.
const maxTokens = 20_000

// A token is a credential that stood in an address, and the start of that address.
type token struct{ place, text string }

// tokens gives each token a numbered stand-in, so that a caller can follow a link without seeing what it holds.
type tokens struct {
	mu      sync.Mutex
	all     []token
	numbers map[token]int
}

func (t *tokens) mask(text string) string {
	return value.ReplaceTokens(text, func(place, text string) string {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.numbers == nil {
			t.numbers = map[token]int{}
		}
		key := token{strings.Clone(fromScheme(place)), strings.Clone(text)}
		if t.numbers[key] == 0 {
			if len(t.all) == maxTokens || strings.Contains(text, Mask) {
				return Mask
			}
			t.all = append(t.all, key)
			t.numbers[key] = len(t.all)
		}
		return fmt.Sprintf("[token%d]", t.numbers[key])
	})
}

var (
	standIn       = regexp.MustCompile(`(?:\[|%5[Bb])token(\d+)(?:\]|%5[Dd])`)
	maskedAddress = regexp.MustCompile(`[^\s"'<>()|]*` + standIn.String() + `[^\s"'<>()|]*`)
)

func (t *tokens) restore(text string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return maskedAddress.ReplaceAllStringFunc(text, func(address string) string {
		place := address[:standIn.FindStringIndex(address)[0]]
		if query := strings.IndexAny(place, "?#"); query >= 0 {
			place = place[:query]
		}
		return standIn.ReplaceAllStringFunc(address, func(mark string) string {
			n, _ := strconv.Atoi(standIn.FindStringSubmatch(mark)[1]) // too large a number is no token's
			if n < 1 || n > len(t.all) || !t.all[n-1].belongsAt(fromScheme(place)) {
				return mark
			}
			return t.all[n-1].text
		})
	})
}

// fromScheme drops what stands before an absolute address, such as a bracket.
func fromScheme(place string) string {
	head, _, absolute := strings.Cut(place, "://")
	if !absolute {
		return place
	}
	return place[max(0, strings.LastIndex(head, "http")):]
}

// belongsAt reports whether an address starts as the token's own did. One that was relative may since have been completed.
func (t token) belongsAt(place string) bool {
	return place == t.place || !strings.Contains(t.place, "//") && strings.HasSuffix(place, t.place)
}

// Restore puts back, in a call's arguments, the tokens that Scrub took out of addresses. A token returns only to the
// address that it came from.
func (s *Set) Restore(args json.RawMessage) json.RawMessage {
	if !bytes.Contains(args, []byte("token")) || !standIn.Match(args) || !json.Valid(args) {
		return args
	}
	return s.rewrite(args, func(text string, _ bool) string { return s.tokens.restore(text) })
}
