package rank

import (
	"context"
	"slices"
	"strings"
	"unicode"
)

// A Model compares an English query with short texts by their meaning. When the
// context ends, it returns the results for the texts that it got to, which are the first.
type Model interface {
	// Similarities returns the cosine of each text's vector with the query's.
	Similarities(ctx context.Context, query string, texts []string) ([]float64, error)
	// Relevances returns a cross-encoder's logit for each text, or nil if there is none.
	Relevances(ctx context.Context, query string, texts []string) ([]float64, error)
}

// The model's work for one query is bounded by these counts.
const (
	maxEmbedded  = 600 // texts, of the chunks that match best by words
	maxPerChunk  = 6
	maxReranked  = 12 // chunks
	leastSimilar = 0.15
)

// A chunk's score is the mean cosine of its first sentence and its nearest paragraph, plus these.
const (
	wordsWeight = 0.08 // for the best score by words
	logitWeight = 0.02
	leastLogit  = -11 // the cross-encoder's answer for what has no bearing at all
	// From either of these on, a match by meaning is not weak.
	sureSimilarity, sureLogit = 0.45, -2
)

// A judgement is the chunks that mean something like the query, the best first.
type judgement struct {
	order  []int
	scores []float64
	sure   bool
}

// wantsMeaning is false where the model cannot help: for text that it cannot
// read, and when the best chunk by words has all of the query's, side by side.
func (x *Index) wantsMeaning(query string, best int) bool {
	c := x.chunks[best]
	verbatim := strings.Contains(strings.ToLower(c.Heading+"\n"+c.Text), strings.ToLower(strings.Trim(query, `"? `)))
	return x.pages[c.page].language == "en" && !verbatim
}

// judge ranks the first chunks of order, which is sorted by their scores for words.
func (x *Index) judge(ctx context.Context, q Query, order []int, words []float64) (judgement, error) {
	texts, owners := x.paragraphs(order)
	cosines, err := q.Model.Similarities(ctx, q.Text, texts)
	if err != nil {
		return judgement{}, err
	}
	j, nearest := judgement{scores: make([]float64, len(x.chunks))}, map[int]string{}
	gists := map[int]float64{}
	for i, cosine := range cosines {
		chunk := owners[i]
		if _, seen := gists[chunk]; !seen {
			gists[chunk] = max(0, cosine)
		} else if nearest[chunk] == "" || cosine > j.scores[chunk] {
			j.scores[chunk], nearest[chunk] = max(0, cosine), texts[i]
		}
		j.sure = j.sure || cosine >= sureSimilarity
	}
	for _, chunk := range order {
		j.scores[chunk] = (j.scores[chunk] + gists[chunk]) / 2
		if j.scores[chunk] < leastSimilar && words[chunk] == 0 {
			continue
		}
		if j.order = append(j.order, chunk); words[chunk] > 0 {
			j.scores[chunk] += wordsWeight * words[chunk] / words[order[0]]
		}
	}
	sortBy(j.order, j.scores)

	texts = nil
	for _, chunk := range j.order[:min(len(j.order), maxReranked)] {
		texts = append(texts, nearest[chunk])
	}
	logits, err := q.Model.Relevances(ctx, q.Text, texts)
	for i, logit := range logits {
		j.scores[j.order[i]] += logitWeight * max(0, logit-leastLogit)
	}
	sortBy(j.order, j.scores)
	j.sure = j.sure || slices.ContainsFunc(logits, func(logit float64) bool { return logit >= sureLogit })
	return j, err
}

// paragraphs returns what the model reads of the chunks, and the chunk of each text: its first
// sentence, then its paragraphs. Each has one thought, where a whole chunk's vector would blur several.
func (x *Index) paragraphs(order []int) (texts []string, owners []int) {
	for _, i := range order {
		c := x.chunks[i]
		if c.listing && len(x.pages) > 1 {
			continue
		}
		title, paragraphs := c.Heading[strings.LastIndex(" > "+c.Heading, " > "):], c.Paragraphs()
		if len(paragraphs) == 0 {
			continue
		}
		for _, p := range append([]string{firstSentence(paragraphs[0])}, paragraphs[:min(len(paragraphs), maxPerChunk)]...) {
			texts, owners = append(texts, strings.TrimPrefix(title+": "+p, ": ")), append(owners, i)
		}
		if len(texts) >= maxEmbedded {
			break
		}
	}
	return texts, owners
}

func firstSentence(text string) string {
	for i := range len(text) - 2 {
		if text[i:i+2] == ". " && unicode.IsUpper(rune(text[i+2])) {
			return text[:i+1]
		}
	}
	return text
}
