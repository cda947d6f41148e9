package viewtools

import (
	"context"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/readback-mcp/readback/browser/snapshot"
	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/mcpserver/internal/originals"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type recoverRequest struct {
	Handle string `json:"handle" help:"A handle from an earlier reply, such as r3."`
	Query  string `json:"query,omitempty" help:"Keep only the best matches."`
	Offset int    `json:"offset,omitempty" min:"0" help:"The byte to start at, as the previous part gave it."`
}

type recoverResult struct {
	Handle      string `json:"handle"`
	Text        string `json:"text"`
	Offset      int    `json:"offset"`
	NextOffset  int    `json:"next_offset,omitempty"`
	Bytes       int    `json:"bytes"`
	MoreMatches int    `json:"more_matches,omitempty"`

	queried bool
}

func recoverTool(store *originals.Store) tool.Tool {
	return tool.Define(tool.Spec{
		Name:        "recover",
		Description: "Get what a reply left out, by its handle.",
		Help: "Returns the stored original as it was then, byte for byte and in parts, or narrowed by a query. " +
			"A session keeps its latest 256 originals, up to 32 MB.",
		Group: tool.Browse, ReadOnly: true, Local: true,
		Positional: []string{"handle"},
		Examples:   []string{`{"handle":"r1","query":"refund policy"}`},
	}, func(_ context.Context, _ *tool.Call, request recoverRequest) (*recoverResult, error) {
		kept, ok := store.Get(strings.TrimSpace(request.Handle))
		if !ok {
			return nil, tool.Errorf("unknown_handle", "Repeat the call that gave it", "nothing is stored under %s", tool.Clip(request.Handle, 40))
		}
		original, start := kept.Text, request.Offset
		if start > len(original) {
			return nil, tool.Errorf("bad_argument", "Use the offset that the previous part gave", "offset %d is past the end, %d", start, len(original))
		}
		for start > 0 && start < len(original) && !utf8.RuneStart(original[start]) {
			start--
		}
		rest := original[start:]
		result := &recoverResult{Handle: strings.TrimSpace(request.Handle), Offset: start, Bytes: len(original)}
		if query := strings.TrimSpace(request.Query); query != "" {
			result.queried = true
			result.Text, result.MoreMatches = narrow(linesFrom(kept, start), query)
			result.Text = result.Text[:fit(result.Text, pageTokens)]
			return result, nil
		}
		result.Text = rest[:fit(rest, pageTokens)]
		if len(result.Text) < len(rest) {
			result.NextOffset = start + len(result.Text)
		}
		return result, nil
	})
}

// linesFrom returns the lines of an original that do not end before a byte.
func linesFrom(original originals.Original, start int) []snapshot.Line {
	lines := original.Lines
	if lines == nil {
		return markdownLines(original.Text[start:])
	}
	for len(lines) > 0 && start >= len(lines[0].Text) {
		start, lines = start-len(lines[0].Text)-1, lines[1:]
	}
	return lines
}

func (r *recoverResult) Render(text *tool.Text) {
	if r.queried && r.Text == "" {
		text.Line("Nothing in %s matches. Try other words, or no query.", tool.Own(r.Handle))
		return
	}
	text.Page(r.Text)
	if r.MoreMatches > 0 {
		text.Line("%d more matches", r.MoreMatches)
	}
	if r.NextOffset > 0 {
		text.Line(`%d of %d bytes. Go on with recover {"handle":"%s","offset":%d}.`, r.NextOffset, r.Bytes, tool.Own(r.Handle), r.NextOffset)
	}
}

// fit returns the length of the longest start of text that holds at most budget tokens. It ends after a line where
// that loses little, and never inside a character.
func fit(text string, budget int) int {
	const mostBytesPerToken = 16
	limit := min(len(text), budget*mostBytesPerToken)
	if limit == len(text) && extract.Tokens(text) <= budget {
		return limit
	}
	end := sort.Search(limit, func(n int) bool { return extract.Tokens(text[:n+1]) > budget })
	if line := strings.LastIndexByte(text[:end], '\n'); line > end/2 {
		return line + 1
	}
	for back := 1; back < utf8.UTFMax && end > 1 && end < len(text) && !utf8.RuneStart(text[end]); back++ {
		end--
	}
	return end
}
