package content

import (
	"strings"

	"github.com/readback-mcp/readback/extract/content/internal/block"
)

// An Anchor is the line, from 0, to which a fragment leads in Markdown and in Whole.
type Anchor struct {
	// Main is -1 for a part of the page that is outside the main content.
	Main, Whole int
}

// anchorsOf is given the line of each block of main, and of each block of the page.
func anchorsOf(page *block.Page, main []*block.Block, mainLines, wholeLines []int) map[string]Anchor {
	if len(page.Blocks) == 0 {
		return nil
	}
	// nextKept[i] is the first of the page's blocks from i on that is in main, and its line there.
	type kept struct{ block, line int }
	nextKept := make([]kept, len(page.Blocks))
	next, m := kept{len(page.Blocks), -1}, len(main)-1
	for i := len(page.Blocks) - 1; i >= 0; i-- {
		if m >= 0 && main[m] == page.Blocks[i] {
			next, m = kept{i, mainLines[m]}, m-1
		}
		nextKept[i] = next
	}
	anchors := make(map[string]Anchor, len(page.Anchors))
	for id, span := range page.Anchors {
		first := min(span[0], len(page.Blocks)-1)
		anchor := Anchor{Main: -1, Whole: wholeLines[first] + page.Rows[id]}
		if k := nextKept[first]; k.block < span[1] && k.line >= 0 {
			anchor.Main = k.line + page.Rows[id]
		}
		anchors[strings.Clone(id)] = anchor
	}
	return anchors
}
