package research

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
)

// JSON nested deeper is not indented, which would multiply its size.
const maxJSONDepth = 24

// parseJSON gives minified JSON lines, by which it is paged and searched, and
// spells out escaped letters so that they can be quoted.
func parseJSON(text string) *parsed {
	text = strings.TrimSpace(text)
	plain, depth := unescapeJSON(text)
	if !json.Valid([]byte(plain)) {
		return parseText(text)
	}
	const oneLine = 200
	var indented bytes.Buffer
	if len(plain) > oneLine && depth <= maxJSONDepth && !strings.Contains(plain, "\n") && json.Indent(&indented, []byte(plain), "", " ") == nil {
		plain = indented.String()
	}
	p := parseText(plain)
	p.format = JSON
	return p
}

func unescapeJSON(text string) (plain string, deepest int) {
	var out strings.Builder
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			if r, _, _, err := strconv.UnquoteChar(text[i:], '"'); err == nil && text[i+1] == 'u' && r != '"' && r != '\\' && strconv.IsPrint(r) {
				out.WriteRune(r)
				i += len("u0000")
				continue
			}
			out.WriteByte(c)
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '[' || c == '{'):
			depth++
			deepest = max(deepest, depth)
		case !quoted && (c == ']' || c == '}'):
			depth--
		}
		out.WriteByte(text[i])
	}
	return out.String(), deepest
}
