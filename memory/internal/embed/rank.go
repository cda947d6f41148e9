package embed

import (
	"context"
	"crypto/sha256"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/readback-mcp/readback/memory/internal/bert"
)

// How many tokens of a text are read. A paragraph names its subject early, and time grows with tokens.
const embeddedTokens, rerankedTokens = 64, 96

// maxVectors is how many vectors a Ranker keeps, at about 1.6 kB each.
const maxVectors = 10_000

// A Ranker compares a query with short texts while someone waits. It keeps the
// vectors of the texts, which the next query is likely to need. The zero value is ready to use.
type Ranker struct {
	mu      sync.Mutex
	vectors map[[sha256.Size]byte][]float32
}

// Similarities returns the cosine of each text with the query, or nothing if model is not a local one.
func (r *Ranker) Similarities(ctx context.Context, model Embedder, query string, texts []string) ([]float64, error) {
	encoder, ok := model.(local)
	if !ok {
		return nil, nil
	}
	asked, err := r.vector(encoder.Model, query)
	if err != nil {
		return nil, err
	}
	return rate(ctx, texts, func(text string) (cosine float32, err error) {
		vector, err := r.vector(encoder.Model, text)
		for i, value := range vector {
			cosine += value * asked[i]
		}
		return cosine, err
	})
}

func (r *Ranker) vector(model *bert.Model, text string) ([]float32, error) {
	key := sha256.Sum256([]byte(text))
	r.mu.Lock()
	vector := r.vectors[key]
	r.mu.Unlock()
	if vector != nil {
		return vector, nil
	}
	vector, err := model.EncodeStart(text, embeddedTokens)
	if err != nil {
		return nil, err
	}
	if err := normalize(vector); err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.vectors == nil || len(r.vectors) >= maxVectors {
		r.vectors = map[[sha256.Size]byte][]float32{}
	}
	r.vectors[key] = vector
	return vector, nil
}

// Relevances returns a cross-encoder's logit for each text.
func Relevances(ctx context.Context, model *bert.Model, query string, texts []string) ([]float64, error) {
	return rate(ctx, texts, func(text string) (float32, error) { return model.Judge(query, text, rerankedTokens) })
}

// rate scores texts on all cores. If ctx ends, it returns the scores of the first ones.
func rate(ctx context.Context, texts []string, score func(string) (float32, error)) ([]float64, error) {
	scores, begun := make([]float64, len(texts)), 0
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for ; begun < len(texts) && ctx.Err() == nil; begun++ {
		i := begun
		group.Go(func() error {
			value, err := score(texts[i])
			scores[i] = float64(value)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return scores[:begun], nil
}
