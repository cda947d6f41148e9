package block

import (
	"slices"
	"strings"
)

// Text joins the blocks' plain text with the separator.
func Text(blocks []*Block, separator string) string {
	var out strings.Builder
	size := 0
	for _, b := range blocks {
		size += len(b.Text) + len(separator)
	}
	out.Grow(size)
	for _, b := range blocks {
		if b.Text == "" {
			continue
		}
		if out.Len() > 0 {
			out.WriteString(separator)
		}
		out.WriteString(b.Text)
	}
	return out.String()
}

// Markdown joins the blocks into a document, inside their lists, quotations and definitions.
// It also returns the line, from 0, on which each block begins.
func Markdown(blocks []*Block) (markdown string, lines []int) {
	var out strings.Builder
	var previous, chain []*nest
	termed := map[*nest]bool{} // a definition whose term was left out would pass for that of other text
	line, counted := 0, 0
	for i, b := range blocks {
		chain = chain[:0]
		for n := b.nest; n != nil; n = n.parent {
			if n.marker != definitionMarker || termed[n] {
				chain = append(chain, n)
			}
		}
		termed[b.entry] = true
		slices.Reverse(chain)
		shared := 0
		for shared < min(len(chain), len(previous)) && chain[shared] == previous[shared] {
			shared++
		}
		if i > 0 {
			out.WriteByte('\n')
			tight := continuesList(previous, chain, shared) && blocks[i-1].Kind != Table
			if !tight && !continuesEntry(blocks[i-1], b, chain[shared:]) {
				out.WriteString(strings.TrimRight(indent(chain[:shared]), " ") + "\n")
			}
		}
		line, counted = line+strings.Count(out.String()[counted:], "\n"), out.Len()
		lines = append(lines, line)
		out.WriteString(indent(chain[:shared]))
		for _, n := range chain[shared:] {
			out.WriteString(n.marker)
		}
		if prefix := indent(chain); prefix != "" {
			out.WriteString(strings.ReplaceAll(b.Markdown, "\n", "\n"+prefix))
		} else {
			out.WriteString(b.Markdown)
		}
		previous, chain = chain, previous
	}
	return strings.Clone(out.String()), lines // without the builder's spare room
}

// continuesList reports whether the block begins the next item, or a sub-list, which need no
// blank line before them.
func continuesList(previous, chain []*nest, shared int) bool {
	if shared == len(chain) || chain[shared].list == nil {
		return false
	}
	if shared < len(previous) {
		return previous[shared].list == chain[shared].list
	}
	marker := chain[shared].marker
	return shared > 0 && chain[shared-1].list != nil && (marker == "- " || marker == "1. ")
}

func indent(chain []*nest) string {
	prefix := ""
	for _, n := range chain {
		if n.list == nil && n.marker != definitionMarker {
			prefix += n.marker
		} else {
			prefix += strings.Repeat(" ", len(n.marker))
		}
	}
	return prefix
}
