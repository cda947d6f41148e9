package tool

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract"
)

// MaxTokens is the most that a reply may hold by our estimate. It stands below
// the promised 8,000 by the estimate's margin of error.
const MaxTokens = 7000

// noteTokens is kept free for the line that says what was cut.
const noteTokens = 50

// Fits reports whether text is within the size cap.
func Fits(text string) bool {
	return len(text) <= MaxTokens || extract.Tokens(text) <= MaxTokens
}

// capped joins the blocks, cutting them to MaxTokens. Verdict lines are served
// first and page text last, so a long page never pushes a verdict out.
func capped(blocks []block, keep func(string) string) string {
	whole := join(blocks)
	if Fits(whole) {
		return whole
	}
	budget := MaxTokens - noteTokens
	kept := slices.Clone(blocks)
	for _, turn := range []block{{verdict: true}, {}, {fenced: true}} {
		for i, b := range blocks {
			if b.verdict == turn.verdict && b.fenced == turn.fenced {
				kept[i].text = fitting(b, budget)
				if kept[i].text != "" {
					budget -= extract.Tokens(join(kept[i:i+1])) + 1
				}
			}
		}
	}
	var cut []string
	for i, b := range blocks {
		if rest := b.text[len(kept[i].text):]; rest != "" {
			cut = append(cut, rest)
		}
	}
	rest := strings.Join(cut, "\n")
	kept = slices.DeleteFunc(kept, func(b block) bool { return b.text == "" })
	return join(kept) + fmt.Sprintf("\nCut about %d tokens to fit. Get them with recover {\"handle\":%q}.", extract.Tokens(rest), keep(rest))
}

// fitting returns as much of a block as the budget pays for. A line is kept
// whole or not at all, since half of it could leave a quote open.
func fitting(b block, budget int) string {
	const mostBytesPerToken = 16
	fits := func(n int) bool {
		return n <= budget*mostBytesPerToken && extract.Tokens(join([]block{{text: b.text[:n], fenced: b.fenced}})) < budget
	}
	if fits(len(b.text)) {
		return b.text
	}
	if !b.fenced {
		return ""
	}
	end := max(0, sort.Search(len(b.text), func(n int) bool { return !fits(n) })-1)
	if line := strings.LastIndexByte(b.text[:end], '\n'); line > end/2 {
		end = line
	}
	for end > 0 && !utf8.RuneStart(b.text[end]) {
		end--
	}
	return b.text[:end]
}
