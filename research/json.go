package research

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/readback-mcp/readback/research/internal/sheet"
)

// JSON nested deeper is not indented, which would multiply its size.
const maxJSONDepth = 24

// parseJSON gives minified JSON lines, by which it is paged and searched, and
// spells out escaped letters so that they can be quoted. A value on each line is one array.
func parseJSON(text string, options ConvertOptions) *parsed {
	text = strings.TrimSpace(text)
	plain, depth := unescapeJSON(text)
	records := plain
	if !json.Valid([]byte(plain)) {
		lines := slices.DeleteFunc(strings.Split(withLineFeeds(plain), "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
		records = "[" + strings.Join(lines, ",") + "]"
		if !json.Valid([]byte(records)) {
			return brokenJSON(text)
		}
	}
	root := gjson.Parse(records)
	if isNotebook(root) {
		return parseNotebook(root, options.URL)
	}
	const oneLine = 200
	var indented bytes.Buffer
	minified := len(plain) > oneLine && !strings.Contains(plain, "\n")
	if minified && depth <= maxJSONDepth && json.Indent(&indented, []byte(plain), "", " ") == nil {
		plain = indented.String()
	}
	p := parseText(plain)
	p.format = JSON
	l := listingOf(root)
	if l.cells > sheet.MaxCells {
		p.noRows = "it is " + sheet.ErrTooLarge.Error()
		return p
	}
	if p.Tables = l.tables; len(l.tables) == 0 {
		return p
	}
	total, next, more, silent := l.paging()
	p.Tables[0].Total, p.Tables[0].More, p.Next = total, more, resolve(options.URL, next)
	// A file is all there is. An API's answer may be a first page that does not say so.
	if silent && strings.Contains(extension(options.Name), "json") && !asksForSome(options.URL) {
		for i, t := range p.Tables {
			p.Tables[i].Total = len(t.Rows)
		}
	}
	return p
}

func brokenJSON(text string) *parsed {
	p := parseText(text)
	if broken, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		p.noRows = fmt.Sprintf("it is not valid JSON from line %d on", 1+strings.Count(text[:broken.Offset], "\n"))
	}
	return p
}

func unescapeJSON(text string) (plain string, deepest int) {
	var out strings.Builder
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			if r, _, _, err := strconv.UnquoteChar(text[i:], '"'); err == nil && text[i+1] == 'u' && needsNoEscape(r) {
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

func needsNoEscape(r rune) bool { return r != '"' && r != '\\' && strconv.IsPrint(r) }
