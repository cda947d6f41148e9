package memory

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/memory/internal/plan"
	"github.com/readback-mcp/readback/memory/internal/store"
)

const (
	// usualLength stands in for the average number of terms in a passage, so
	// that a record's weights never depend on other records.
	usualLength   = 80
	maxQueryTerms = 64
	maxLanguages  = 8
)

// A hasher hashes each distinct term once.
type hasher struct {
	*session
	known map[string]uint32
}

func (s *session) hasher() hasher { return hasher{s, map[string]uint32{}} }

func (h hasher) hash(term string) uint32 {
	hash, ok := h.known[term]
	if !ok {
		sum := h.key.Hash("term", term)
		hash = binary.BigEndian.Uint32(sum[:])
		h.known[term] = hash
	}
	return hash
}

// weigh returns the terms in the order of their hashes, which hides that of the words.
func (h hasher) weigh(words []string) []store.Term {
	counts := make(map[uint32]int, len(words))
	for _, word := range words {
		counts[h.hash(word)]++
	}
	terms := make([]store.Term, 0, len(counts))
	for hash, count := range counts {
		terms = append(terms, store.Term{Hash: hash, Weight: float32(rank.Saturation(count, float64(len(words))/usualLength))})
	}
	slices.SortFunc(terms, func(a, b store.Term) int { return cmp.Compare(a.Hash, b.Hash) })
	return terms
}

// purposeTerms let "zip" find a fact named "postcode".
func purposeTerms(text string) []string {
	purposes := plan.Purposes(text)
	for i, purpose := range purposes {
		purposes[i] = "for " + purpose
	}
	return purposes
}

// queryTerms stems the query for each language that was stored: a few words do
// not show which of them they are in.
func (s *session) queryTerms(query string) (hashes []uint32) {
	language := cmp.Or(rank.Detect(query), "en")
	words := slices.DeleteFunc(rank.Terms(query, ""), func(word string) bool { return len(rank.Terms(word, language)) == 0 })
	if len(words) == 0 { // "dog" alone looks like a Danish stop word
		words = rank.Terms(query, "")
	}
	terms := purposeTerms(query)
	for _, language := range append([]string{"en"}, s.stamp.Languages...) {
		terms = append(terms, rank.Terms(strings.Join(words, " "), language)...)
	}
	h := s.hasher()
	for _, term := range terms {
		if hash := h.hash(term); !slices.Contains(hashes, hash) && len(hashes) < maxQueryTerms {
			hashes = append(hashes, hash)
		}
	}
	slices.Sort(hashes)
	return hashes
}
