package markdown

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

// deepestPath is how far a long JSON value is taken apart by its members. Below that it is cut by length.
const deepestPath = 12

// jsonChunks cuts a JSON document between its members, and gives each passage
// its path as the heading, as in "$.items[3:6]". It returns nil for other text.
func jsonChunks(text string) []Chunk {
	if text == "" || text[0] != '{' && text[0] != '[' || !json.Valid([]byte(text)) {
		return nil
	}
	c := jsonChunker{text: text}
	c.value("$", 0, 0, len(text), 0)
	return c.chunks
}

type jsonChunker struct {
	text   string
	chunks []Chunk
}

// value cuts the value at text[start:end], whose name begins at from.
func (c *jsonChunker) value(path string, from, start, end, depth int) {
	open := c.text[start]
	if end-from <= chunkLimit || depth == deepestPath || open != '{' && open != '[' {
		c.emit(path, from, end)
		return
	}
	d := json.NewDecoder(strings.NewReader(c.text[start:end]))
	_, _ = d.Token()
	at := func() int { return start + int(d.InputOffset()) }
	// The short members from index first on, at text[begun:done], wait to be one passage.
	first, begun, done := 0, at(), at()
	flush := func(next int) {
		switch {
		case open == '{':
			c.emit(path, begun, done)
		case next == first+1:
			c.emit(path+"["+strconv.Itoa(first)+"]", begun, done)
		default:
			c.emit(path+"["+strconv.Itoa(first)+":"+strconv.Itoa(next)+"]", begun, done)
		}
		first, begun = next, done
	}
	i := 0
	for ; d.More(); i++ {
		step := "[" + strconv.Itoa(i) + "]"
		if open == '{' {
			key, _ := d.Token()
			name, _ := key.(string)
			step = pathStep(name)
		}
		var member json.RawMessage
		if d.Decode(&member) != nil {
			break
		}
		long := at()-done > chunkTarget
		if long || at()-begun > chunkTarget {
			flush(i)
		}
		if long {
			c.value(path+step, done, at()-len(member), at(), depth+1)
			first, begun = i+1, at()
		}
		done = at()
	}
	flush(i)
}

func pathStep(name string) string {
	name = name[:chars.Advance(name, 120)]
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		return "[" + strconv.Quote(name) + "]"
	}
	return "." + name
}

func (c *jsonChunker) emit(path string, start, end int) {
	for start = end - len(strings.TrimLeft(c.text[start:end], ", \t\r\n")); start < end; {
		stop := end
		if end-start > chunkLimit {
			limit := chunkTarget
			for n := 0; n < utf8.UTFMax && !utf8.RuneStart(c.text[start+limit]); n++ {
				limit--
			}
			stop = start + cutBefore(c.text[start:end], limit)
		}
		c.chunks = append(c.chunks, Chunk{Text: c.text[start:stop], Heading: path, Start: start, End: stop})
		start = stop
	}
}
