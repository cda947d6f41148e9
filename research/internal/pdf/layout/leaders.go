package layout

import (
	"slices"
	"strings"
)

// leader stands for a row of dots that leads the eye to a page number.
const leader = "…"

// withoutLeaders shortens each row of dots. Where several figures follow, as in accounts, it is only a gap between columns.
func withoutLeaders(words []Word) (out []Word) {
	const fewestDots = 6
	for i := 0; i < len(words); {
		end, dots := i, 0
		for ; end < len(words) && strings.Trim(words[end].Text, ".·") == "" && words[end].Level(words[i].Box); end++ {
			dots += words[end].Glyphs
		}
		if dots < fewestDots {
			end = max(end, i+1)
			out = append(out, words[i:end]...)
		} else if end+1 >= len(words) || !words[end+1].Level(words[i].Box) {
			out = append(out, Word{Box: runOf(words[i:end]).Box, Text: leader, Glyphs: dots, Break: words[i].Break})
		}
		i = end
	}
	return out
}

// isContentsEntry holds for a line with a leader, which is no row of a table.
func isContentsEntry(l *line) bool {
	return slices.ContainsFunc(l.words(), func(w Word) bool { return w.Text == leader && w.Glyphs > 1 })
}
