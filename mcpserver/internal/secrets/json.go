package secrets

import (
	"bytes"
	"encoding/json"
	"strings"
)

// ScrubJSON masks every secret in the strings and numbers of a JSON text, keys included.
func (s *Set) ScrubJSON(raw json.RawMessage) json.RawMessage {
	return s.rewrite(raw, func(text string, _ bool) string { return s.Scrub(text) })
}

// ScrubArguments is ScrubJSON for a call's arguments, where a short or common
// secret is masked too: as a whole value, or in quotes inside a script or nested JSON.
func (s *Set) ScrubArguments(raw json.RawMessage) json.RawMessage {
	s.mu.RLock()
	var pairs []string
	for _, value := range s.weak {
		pairs = append(pairs, `"`+value+`"`, `"`+Mask+`"`, `'`+value+`'`, `'`+Mask+`'`)
	}
	s.mu.RUnlock()
	quoted := strings.NewReplacer(pairs...)
	return s.rewrite(raw, func(text string, _ bool) string {
		if s.isWeakValue(text) {
			return Mask
		}
		return s.Scrub(quoted.Replace(text))
	})
}

// rewrite passes each string and number of a JSON text through scrub, which is told which of the two it is.
func (s *Set) rewrite(raw json.RawMessage, scrub func(text string, quoted bool) string) json.RawMessage {
	if s.Empty() && !bytes.ContainsAny(raw, "/?#") {
		return raw // no secret, and no address
	}
	out := make(json.RawMessage, 0, len(raw))
	for i := 0; i < len(raw); {
		end := tokenEnd(raw, i)
		token := raw[i:end]
		text, after := string(token), bytes.TrimLeft(raw[end:], " \t\r\n")
		if token[0] == '"' && json.Unmarshal(token, &text) != nil {
			return json.RawMessage("null") // what cannot be read cannot be vouched for
		}
		clean := text
		if bytes.HasPrefix(after, []byte(":")) {
			clean = s.Scrub(text) // a key "password" is not the password "password"
		} else if len(token) > 1 {
			clean = scrub(text, token[0] == '"')
		}
		if clean != text {
			token, _ = json.Marshal(clean) // a string always encodes
		}
		out, i = append(out, token...), end
	}
	return out
}

// tokenEnd returns the end of the string, the number or the single byte at start.
func tokenEnd(raw []byte, start int) int {
	end := start + 1
	switch {
	case raw[start] == '"':
		for ; end < len(raw) && raw[end] != '"'; end++ {
			if raw[end] == '\\' {
				end++
			}
		}
		return min(end+1, len(raw))
	case raw[start] == '-' || isDigit(raw[start]):
		for end < len(raw) && strings.IndexByte("0123456789+-.eE", raw[end]) >= 0 {
			end++
		}
	}
	return end
}
