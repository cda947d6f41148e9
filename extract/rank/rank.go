// Package rank finds the passages of a page that best answer a query: BM25 on
// the terms of bleve's analyzers, then maximal marginal relevance (MMR) so that
// the passages do not repeat each other.
package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract"
)

const (
	k1, b      = 0.9, 0.6 // BM25's saturation and length normalisation
	stopWeight = 0.15     // of a stop word in a query
	nearWeight = 0.6      // of a term that only resembles the query's
	pairWeight = 0.25     // of two query terms that stand side by side
	diversity  = 0.3      // MMR's penalty for likeness to a passage already chosen
	maxTerms   = 128      // of a query; the rest is ignored
)

// A Passage is a chunk with its BM25 score for a query.
type Passage struct {
	extract.Chunk
	Score float64
}

// An Index holds the terms of a page's chunks. It is safe for concurrent use.
type Index struct {
	chunks   []extract.Chunk
	language string
	ids      map[string]int32
	terms    []string  // by id
	texts    [][]int32 // the terms of each chunk, in order
	postings [][]posting
	average  float64 // terms in a chunk
}

type posting struct{ chunk, count int32 }

// NewIndex detects the language of the chunks and analyzes them.
func NewIndex(chunks []extract.Chunk) *Index {
	var all strings.Builder
	for i := 0; i < len(chunks); i += len(chunks)/32 + 1 {
		all.WriteString(chunks[i].Text + "\n")
	}
	x := &Index{chunks: chunks, language: cmp.Or(Detect(all.String()), "en"), ids: map[string]int32{}}
	a := newAnalyzer(x.language)
	var text []int32
	for i, c := range chunks {
		text = text[:0]
		a.each(c.Heading+"\n"+withoutTargets(c.Text), func(t term) {
			id, ok := x.ids[t.text]
			if !ok {
				id = int32(len(x.terms))
				x.ids[t.text], x.terms, x.postings = id, append(x.terms, t.text), append(x.postings, nil)
			}
			if p := x.postings[id]; len(p) > 0 && p[len(p)-1].chunk == int32(i) {
				p[len(p)-1].count++
			} else {
				x.postings[id] = append(p, posting{int32(i), 1})
			}
			if !t.stop {
				text = append(text, id)
			}
		})
		x.texts = append(x.texts, slices.Clone(text))
		x.average += float64(len(text)+1) / float64(len(chunks))
	}
	return x
}

// withoutTargets drops the addresses of Markdown links, which are not read.
func withoutTargets(text string) string {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(text, "](")
		if b.WriteString(before + " "); !found {
			return b.String()
		}
		text = rest[max(0, strings.IndexAny(rest+" ", ") \n")):]
	}
}

// Search returns up to k passages for a query, the best first. A passage that
// shares nothing with the query is never returned.
func (x *Index) Search(query string, k int) []Passage {
	scores := x.scores(query)
	var order []int
	for i, s := range scores {
		if s > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(scores[j], scores[i]) })
	k = max(0, min(k, len(order)))
	order = order[:min(len(order), 4*k+20)]

	var passages []Passage
	likeness, sets := make(map[int]float64, len(order)), make(map[int][]int32, len(order))
	for _, i := range order {
		sets[i] = slices.Compact(slices.Sorted(slices.Values(x.texts[i])))
	}
	for len(passages) < k {
		top := scores[order[0]]
		if len(passages) > 0 {
			top = passages[0].Score
		}
		value := func(i int) float64 {
			if likeness[i] > 0.9 {
				return scores[i]/top - 1 // a copy adds nothing
			}
			return scores[i]/top - diversity*likeness[i]
		}
		best := slices.MaxFunc(order, func(i, j int) int { return cmp.Compare(value(i), value(j)) })
		passages = append(passages, Passage{x.chunks[best], scores[best]})
		order = slices.DeleteFunc(order, func(i int) bool { return i == best })
		for _, i := range order {
			likeness[i] = max(likeness[i], jaccard(sets[best], sets[i]))
		}
	}
	return passages
}

// Scores rates short texts, such as the links or rows of a page, for a query.
// A text that shares nothing with the query gets 0.
func Scores(query string, texts []string) []float64 {
	chunks := make([]extract.Chunk, len(texts))
	for i, text := range texts {
		chunks[i].Text = text
	}
	return NewIndex(chunks).scores(query)
}

func (x *Index) scores(query string) []float64 {
	var content, stops []string
	newAnalyzer(x.language).each(query, func(t term) {
		switch {
		case len(content)+len(stops) >= maxTerms:
		case t.stop:
			stops = append(stops, t.text)
		default:
			content = append(content, t.text)
		}
	})
	scores, best := make([]float64, len(x.chunks)), make([]float64, len(x.chunks))
	for _, t := range distinct(content) {
		// A chunk scores by the term itself or by its best look-alike, not by both.
		clear(best)
		ceiling := math.Inf(1)
		if id, ok := x.ids[t]; ok {
			ceiling = x.idf(id)
			x.rate(id, ceiling, best)
		}
		for id, likeness := range x.near(t) {
			x.rate(id, nearWeight*likeness*min(x.idf(id), ceiling), best)
		}
		for i, s := range best {
			scores[i] += s
		}
	}
	for _, t := range distinct(stops) {
		if id, ok := x.ids[t]; ok {
			for _, p := range x.postings[id] {
				if scores[p.chunk] > 0 || len(content) == 0 {
					scores[p.chunk] += stopWeight * x.idf(id) * x.saturation(p)
				}
			}
		}
	}
	x.addPairs(content, scores)
	return scores
}

func distinct(terms []string) []string { return slices.Compact(slices.Sorted(slices.Values(terms))) }

func (x *Index) idf(id int32) float64 {
	n := float64(len(x.postings[id]))
	return math.Log(1 + (float64(len(x.chunks))-n+0.5)/(n+0.5))
}

func (x *Index) saturation(p posting) float64 {
	count := float64(p.count)
	return count * (k1 + 1) / (count + k1*(1-b+b*float64(len(x.texts[p.chunk])+1)/x.average))
}

func (x *Index) rate(id int32, weight float64, best []float64) {
	for _, p := range x.postings[id] {
		best[p.chunk] = max(best[p.chunk], weight*x.saturation(p))
	}
}

// addPairs rewards chunks in which neighbouring terms of the query are neighbours too.
func (x *Index) addPairs(query []string, scores []float64) {
	for i := 1; i < len(query); i++ {
		first, ok1 := x.ids[query[i-1]]
		second, ok2 := x.ids[query[i]]
		if !ok1 || !ok2 {
			continue
		}
		for _, p := range x.postings[first] {
			text := x.texts[p.chunk]
			for j := 1; j < len(text); j++ {
				if text[j-1] == first && text[j] == second {
					scores[p.chunk] += pairWeight * min(x.idf(first), x.idf(second))
					break
				}
			}
		}
	}
}

// jaccard is the share of terms that two sorted sets have in common.
func jaccard(a, b []int32) float64 {
	shared, j := 0, 0
	for _, id := range a {
		for j < len(b) && b[j] < id {
			j++
		}
		if j < len(b) && b[j] == id {
			shared++
		}
	}
	return float64(shared) / float64(max(1, len(a)+len(b)-shared))
}
