package rank

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/internal/markdown"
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
	logitWeight = 0.015
	// openingShare is how far the opening of an entry is drawn up to the score of a later piece.
	openingShare = 0.6
	leastLogit   = -11 // the cross-encoder's answer for what has no bearing at all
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
	j, gists := judgement{scores: make([]float64, len(x.chunks))}, map[int]float64{}
	for i, cosine := range cosines {
		chunk := owners[i]
		if _, seen := gists[chunk]; seen {
			j.scores[chunk] = max(j.scores[chunk], cosine)
		} else {
			gists[chunk] = max(0, cosine)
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
	err = x.rerank(ctx, q, &j)
	x.raiseOpenings(&j)
	sortBy(j.order, j.scores)
	return j, err
}

// rerank adds a cross-encoder's opinion to the scores of the best chunks.
func (x *Index) rerank(ctx context.Context, q Query, j *judgement) error {
	var texts []string
	for _, i := range j.order[:min(len(j.order), maxReranked)] {
		c := x.chunks[i].Chunk
		texts = append(texts, subject(c)+strings.Join(markdown.Paragraphs(markdown.Chunk(*c)), " "))
	}
	logits, err := q.Model.Relevances(ctx, q.Text, texts)
	for i, logit := range logits {
		j.scores[j.order[i]] += logitWeight * max(0, logit-leastLogit)
		j.sure = j.sure || logit >= sureLogit
	}
	return err
}

// raiseOpenings favours the opening of a long entry whose later piece matches, since that says what the entry is.
func (x *Index) raiseOpenings(j *judgement) {
	for _, piece := range j.order[:min(len(j.order), maxReranked)] {
		opening := piece
		for opening > 0 && x.chunks[opening].Repeated > 0 && x.chunks[opening-1].Heading == x.chunks[piece].Heading {
			opening--
		}
		if !strings.HasPrefix(x.chunks[piece].Text, "|") {
			j.scores[opening] += openingShare * max(0, j.scores[piece]-j.scores[opening])
		}
	}
}

// paragraphs returns what the model reads of the chunks, and the chunk of each text: its first
// sentence, then its paragraphs. Each has one thought, where a whole chunk's vector would blur several.
func (x *Index) paragraphs(order []int) (texts []string, owners []int) {
	for _, i := range order {
		c := x.chunks[i]
		if c.listing && len(x.pages) > 1 {
			continue
		}
		about, paragraphs := subject(c.Chunk), markdown.Paragraphs(markdown.Chunk(*c.Chunk))
		if len(paragraphs) == 0 {
			continue
		}
		for _, p := range append([]string{firstSentence(paragraphs[0])}, paragraphs[:min(len(paragraphs), maxPerChunk)]...) {
			texts, owners = append(texts, about+p), append(owners, i)
		}
		if len(texts) >= maxEmbedded {
			break
		}
	}
	return texts, owners
}

// subject is what stands before each text of a chunk: its nearest heading or term. A row for a function names itself.
func subject(c *extract.Chunk) string {
	isFunction := func(e markdown.Entry) bool { return e.Kind == markdown.Row && strings.Contains(e.Label, "(") }
	if c.Heading == "" || slices.ContainsFunc(markdown.Entries(markdown.Chunk(*c)), isFunction) {
		return ""
	}
	return c.Heading[strings.LastIndex(" > "+c.Heading, " > "):] + ": "
}

func firstSentence(text string) string {
	for i := range len(text) - 2 {
		if text[i:i+2] == ". " && unicode.IsUpper(rune(text[i+2])) {
			return text[:i+1]
		}
	}
	return text
}
