// Package rank finds the passages of a page, or of many, that best answer a query. The
// definition of a name in the query comes first. The others are ranked by BM25 on the terms of
// bleve's analyzers and, given a model, by meaning; then by maximal marginal relevance (MMR),
// so that they do not repeat each other.
package rank

import (
	"cmp"
	"context"
	"slices"

	"github.com/readback-mcp/readback/extract"
)

const (
	diversity     = 0.3 // MMR's penalty for likeness to a passage already chosen
	listingWeight = 0.3 // of a piece of an index or a table of contents
	weakShare     = 0.5 // of the query's weight, below which a match by words is weak
	maxMentions   = 200 // chunks that are looked through for a name
)

// A Passage is a chunk with its score for a query.
type Passage struct {
	extract.Chunk
	Score float64
	// Page is the number of the page that it is from.
	Page int
}

// A Query asks for up to K passages.
type Query struct {
	Text string
	K    int
	// Within, if set, says which pages are searched.
	Within func(page int) bool
	// Model, if set, ranks English text by meaning as well.
	Model Model
}

// A Result is the passages for a query, the best first.
type Result struct {
	Passages []Passage
	// Weak is set if none of them is likely to be what was asked for.
	Weak bool
	// ModelErr is why the model could not be used. The passages then go by words alone.
	ModelErr error
}

// Search returns up to k passages for a query, the best first. A passage that
// shares nothing with the query is never returned.
func (x *Index) Search(query string, k int) []Passage {
	return x.Find(context.Background(), Query{Text: query, K: k}).Passages
}

// Find answers a query. The context bounds the model's work.
func (x *Index) Find(ctx context.Context, q Query) Result {
	words := x.rate(q.Text)
	var order []int
	for i, c := range x.chunks {
		if c.listing {
			words.scores[i] *= listingWeight
		}
		if q.Within == nil || q.Within(int(c.page)) {
			order = append(order, i)
		}
	}
	sortBy(order, words.scores)
	if q.K <= 0 || len(order) == 0 {
		return Result{}
	}
	matching := order
	if i := slices.IndexFunc(order, func(i int) bool { return words.scores[i] == 0 }); i >= 0 {
		matching = order[:i]
	}
	names := namesIn(q.Text)
	defined := x.definitions(names, order, words.scores)
	result := Result{Weak: len(defined) == 0 && !x.covers(matching, words.shares, names)}
	scores := words.scores
	// Once a name is found, passages that share only other words would be about something else.
	if identifiers := slices.DeleteFunc(names, func(n name) bool { return !n.identifier }); len(defined) > 0 && len(identifiers) > 0 {
		matching = slices.DeleteFunc(matching[:min(len(matching), maxMentions)], func(i int) bool {
			return !slices.ContainsFunc(identifiers, func(n name) bool { return n.occursIn(x.chunks[i].Chunk) })
		})
	}
	if q.Model != nil && len(defined) == 0 && x.wantsMeaning(q.Text, order[0]) {
		var judged judgement
		if judged, result.ModelErr = x.judge(ctx, q, order, scores); len(judged.order) > 0 {
			matching, scores, result.Weak = judged.order, judged.scores, result.Weak && !judged.sure
		}
	}
	result.Passages = x.choose(defined, matching, scores, q.K)
	return result
}

func sortBy(order []int, scores []float64) {
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(scores[j], scores[i]) })
}

// covers reports whether one of the best chunks has most of the query's words, and its identifiers as they are spelled.
func (x *Index) covers(order []int, shares []float64, names []name) bool {
	return slices.ContainsFunc(order[:min(len(order), 3)], func(i int) bool {
		lacks := func(n name) bool { return n.identifier && !n.occursIn(x.chunks[i].Chunk) }
		return shares[i] >= weakShare && !slices.ContainsFunc(names, lacks)
	})
}

// choose returns the definitions, and then the best chunks of order that add something.
func (x *Index) choose(defined []definition, order []int, scores []float64, k int) (passages []Passage) {
	order = slices.Clone(order[:min(len(order), 4*min(k, len(order))+20)])
	likeness, sets := map[int]float64{}, map[int][]int32{}
	set := func(i int) []int32 {
		if sets[i] == nil {
			sets[i] = slices.Compact(slices.Sorted(slices.Values(x.chunks[i].text)))
		}
		return sets[i]
	}
	take := func(chunk int, part extract.Chunk, score float64) {
		passages = append(passages, Passage{part, score, int(x.chunks[chunk].page)})
		// The pages of one site repeat whole passages.
		order = slices.DeleteFunc(order, func(i int) bool {
			return i == chunk || x.chunks[i].page != x.chunks[chunk].page && x.chunks[i].Text == x.chunks[chunk].Text
		})
		for _, i := range order {
			likeness[i] = max(likeness[i], jaccard(set(chunk), set(i)))
		}
	}
	top := 0.0
	if len(order) > 0 {
		top = scores[order[0]]
	}
	for _, d := range defined[:min(len(defined), k)] {
		take(d.chunk, d.part, top+d.fit)
	}
	value := func(i int) float64 {
		if likeness[i] > 0.9 {
			return scores[i]/top - 1 // a copy adds nothing
		}
		return scores[i]/top - diversity*likeness[i]
	}
	for len(passages) < k && len(order) > 0 {
		best := slices.MaxFunc(order, func(i, j int) int { return cmp.Compare(value(i), value(j)) })
		take(best, *x.chunks[best].Chunk, scores[best])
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
	return NewIndex(chunks).rate(query).scores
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
