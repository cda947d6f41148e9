// Package embed turns text into dense vectors, with a local model or through
// an endpoint.
package embed

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/readback-mcp/readback/memory/internal/bert"
)

// An Embedder is safe for concurrent use.
type Embedder interface {
	// ID is the same exactly for embedders whose vectors can be compared.
	ID() string
	// Name is for people.
	Name() string
	// Embed returns a vector of length 1 for each text.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
	Close() error
}

type local struct {
	*bert.Model
	name string
}

// Local loads the model in dir.
func Local(dir string) (Embedder, error) {
	model, err := bert.Load(dir)
	if err != nil {
		return nil, err
	}
	return local{model, filepath.Base(dir)}, nil
}

func (l local) ID() string   { return "local " + l.Digest }
func (l local) Name() string { return l.name }

func (l local) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	var group errgroup.Group
	group.SetLimit(max(1, runtime.GOMAXPROCS(0)/2)) // the other cores are the browser's
	for i, text := range texts {
		group.Go(func() (err error) {
			if err = ctx.Err(); err != nil {
				return err
			}
			if vectors[i], err = l.Encode(text); err != nil {
				return err
			}
			return normalize(vectors[i])
		})
	}
	return vectors, group.Wait()
}

func normalize(vector []float32) error {
	var squares float64
	for _, v := range vector {
		squares += float64(v) * float64(v)
	}
	if !(squares > 0) || math.IsInf(squares, 0) {
		return errors.New("the model gave an empty vector")
	}
	for i, v := range vector {
		vector[i] = float32(float64(v) / math.Sqrt(squares))
	}
	return nil
}
