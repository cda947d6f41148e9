package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// FuzzBlocks takes five bytes for each word or rule. However they lie, no word is lost and every table is rectangular.
func FuzzBlocks(f *testing.F) {
	f.Add([]byte{10, 10, 20, 10, 1, 60, 10, 20, 10, 0, 10, 22, 20, 10, 1, 60, 22, 20, 10, 0, 5, 5, 0, 40, 2, 50, 5, 0, 40, 2, 90, 5, 0, 40, 2})
	f.Add([]byte("words that stand anywhere at all, in any order and of any size, must still all come out again"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var words []Word
		var rules []Box
		for b := range slices.Chunk(data[:min(len(data)/5, 200)*5], 5) {
			x, y := float64(b[0]), float64(b[1])
			if box := (Box{x, y, x + float64(b[2]%64), y + float64(b[3]%64)}); b[4]%3 == 2 {
				rules = append(rules, box)
			} else {
				words = append(words, Word{Box: box, Text: fmt.Sprintf("word%dx", len(words)), Glyphs: 6, Break: b[4]%3 == 1})
			}
		}
		var text strings.Builder
		for _, block := range Blocks(words, rules) {
			fmt.Fprint(&text, block.Text, block.Rows)
			if slices.ContainsFunc(block.Rows, func(row []string) bool { return len(row) != len(block.Rows[0]) }) {
				t.Fatalf("ragged: %q", block.Rows)
			}
		}
		for _, w := range words {
			if !strings.Contains(text.String(), w.Text) {
				t.Fatalf("%s is missing from %s", w.Text, &text)
			}
		}
	})
}
