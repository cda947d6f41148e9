package extract

import (
	_ "embed" // for the word lists
	"slices"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

//go:embed lexicon/english.txt
var lexiconFile string

// A list names a set of words in the lexicon.
type list string

const (
	functionWords   list = "function"
	englishWords    list = "english"
	foreignWords    list = "foreign"
	plainlyNegating list = "plain"
	months          list = "month"
	negators        list = "negation"
	denials         list = "denial"
	clauseWords     list = "clause"
	subordinators   list = "subordinate"
	auxiliaries     list = "auxiliary"
	complements     list = "complement"
	limits          list = "limit"
	additions       list = "addition"
	openers         list = "opener"
	attributions    list = "attribution"
	listings        list = "listing"
	approximations  list = "approximation"
	lowerBounds     list = "above"
	upperBounds     list = "below"
	reversals       list = "reversal"
	oppositeLines   list = "opposites"
)

// A side is one half of a line of opposites.
type side struct {
	line     int
	second   bool
	compares bool
}

func (s side) opposite() side { return side{s.line, !s.second, s.compares} }

type lexiconIndex struct {
	words map[list][]string // sorted
	// sides and denies hold words by their root.
	sides  map[string][]side
	denies map[string]bool
}

var lexicon = sync.OnceValue(func() lexiconIndex {
	index := lexiconIndex{map[list][]string{}, map[string][]side{}, map[string]bool{}}
	var current list
	for n, line := range strings.Split(lexiconFile, "\n") {
		switch {
		case strings.HasPrefix(line, "#"):
		case strings.HasPrefix(line, "["):
			current = list(strings.Trim(line, "[]\r"))
		case current == oppositeLines:
			line, compares := strings.CutPrefix(line, "<")
			for half, words := range strings.Split(line, "|") {
				for word := range strings.FieldsSeq(words) {
					index.sides[root(word)] = append(index.sides[root(word)], side{n, half == 1, compares})
				}
			}
		default:
			index.words[current] = append(index.words[current], strings.Fields(line)...)
		}
	}
	for _, words := range index.words {
		slices.Sort(words)
	}
	for _, word := range index.words[denials] {
		index.denies[root(word)] = true
	}
	return index
})

func (l list) has(key string) bool {
	_, found := slices.BinarySearch(lexicon().words[l], key)
	return found
}

// listed reports whether key is one of a few words parted by spaces.
func listed(key, few string) bool { return slices.Contains(strings.Fields(few), key) }

// root takes an English inflection off a folded word.
func root(key string) string {
	const shortest = 3
	for _, ending := range [][2]string{{"ies", "y"}, {"ied", "y"}, {"ing", ""}, {"ed", ""}, {"ss", "ss"}, {"es", ""}, {"s", ""}} {
		if rest, ok := strings.CutSuffix(key, ending[0]); ok && len(rest) >= shortest-1 && len(key) > shortest {
			key = rest + ending[1]
			break
		}
	}
	n := len(key)
	doubled := n > shortest && key[n-1] == key[n-2] && classOf(rune(key[n-1])) == letter
	if doubled || n >= shortest && key[n-1] == 'e' {
		return key[:n-1]
	}
	return key
}

// stem is the start of a word's root, which its relatives share in most languages.
func stem(key string) string {
	if len(key) > len("apply") {
		key = strings.TrimSuffix(key, "ly")
	}
	key = root(key)
	return key[:chars.Advance(key, 6)]
}
