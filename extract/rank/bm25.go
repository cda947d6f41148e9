package rank

import (
	"math"
	"slices"
)

const (
	k1, b      = 0.9, 0.6 // BM25's saturation and length normalisation
	stopWeight = 0.15     // of a stop word in a query
	nearWeight = 0.6      // of a term that only resembles the query's
	pairWeight = 0.25     // of two query terms that stand side by side
	maxTerms   = 128      // of a query; the rest is ignored
)

// A rating is how well each chunk's words match a query.
type rating struct {
	scores []float64
	// shares is the part of the query's weight that a chunk has words for.
	shares []float64
}

// rate analyzes the query once for each language: a few words do not show which they are in.
func (x *Index) rate(query string) rating {
	byLanguage := map[string]rating{}
	for _, p := range x.pages {
		if _, ok := byLanguage[p.language]; !ok {
			byLanguage[p.language] = x.rateIn(p.language, query)
		}
	}
	r := x.newRating()
	for i, c := range x.chunks {
		own := byLanguage[x.pages[c.page].language]
		r.scores[i], r.shares[i] = own.scores[i], own.shares[i]
	}
	return r
}

func (x *Index) newRating() rating {
	return rating{make([]float64, len(x.chunks)), make([]float64, len(x.chunks))}
}

func queryTerms(language, query string) (content, stops []string) {
	newAnalyzer(language).each(query, func(t term) {
		switch {
		case len(content)+len(stops) >= maxTerms:
		case t.stop:
			stops = append(stops, t.text)
		default:
			content = append(content, t.text)
		}
	})
	return content, stops
}

func (x *Index) rateIn(language, query string) rating {
	content, stops := queryTerms(language, query)
	r, best, weight := x.newRating(), make([]float64, len(x.chunks)), 0.0
	for _, t := range distinct(content) {
		// A chunk scores by the term itself or by its best look-alike, not by both.
		clear(best)
		ceiling := x.rarity(0)
		if id, ok := x.ids[t]; ok {
			ceiling = x.idf(id)
			x.raise(best, id, ceiling)
		}
		for id, likeness := range x.near(t) {
			x.raise(best, id, nearWeight*likeness*min(x.idf(id), ceiling))
		}
		// On a short page, a word that every chunk has would weigh nothing beside one that none has.
		part := 1 + ceiling
		for i, s := range best {
			r.scores[i] += s
			r.shares[i] += part * min(1, 1.25*s/ceiling)
		}
		weight += part
	}
	for i := range r.shares {
		if r.shares[i] /= weight; len(content) == 0 {
			r.shares[i] = 1
		}
	}
	for _, t := range distinct(stops) {
		if id, ok := x.ids[t]; ok {
			for _, p := range x.postings[id] {
				if r.scores[p.chunk()] > 0 || len(content) == 0 {
					r.scores[p.chunk()] += stopWeight * x.idf(id) * x.saturation(p)
				}
			}
		}
	}
	x.addPairs(content, r.scores)
	return r
}

func distinct(terms []string) []string { return slices.Compact(slices.Sorted(slices.Values(terms))) }

func (x *Index) idf(id int32) float64 { return x.rarity(len(x.postings[id])) }

// rarity is the weight of a term that so many chunks have.
func (x *Index) rarity(chunks int) float64 {
	return math.Log(1 + (float64(len(x.chunks)-chunks)+0.5)/(float64(chunks)+0.5))
}

func (x *Index) saturation(p posting) float64 {
	return Saturation(p.count(), float64((len(x.chunks[p.chunk()].text)+1)*len(x.chunks))/float64(x.length))
}

// Saturation is BM25's weight for a term that a text has count times. length is
// that of the text, as a multiple of the usual one.
func Saturation(count int, length float64) float64 {
	return float64(count) * (k1 + 1) / (float64(count) + k1*(1-b+b*length))
}

func (x *Index) raise(best []float64, id int32, weight float64) {
	for _, p := range x.postings[id] {
		best[p.chunk()] = max(best[p.chunk()], weight*x.saturation(p))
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
			text := x.chunks[p.chunk()].text
			for j := 1; j < len(text); j++ {
				if text[j-1] == first && text[j] == second {
					scores[p.chunk()] += pairWeight * min(x.idf(first), x.idf(second))
					break
				}
			}
		}
	}
}
