package embed

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	batchSize     = 32
	maxDimensions = 8192
	maxAnswer     = 32 << 20
	maxTries      = 4
	retryLimit    = 30 * time.Second
	// shortest is the fewest characters that a refused text is cut to.
	shortest = 16
)

type endpoint struct {
	url, model, key string
	client          *http.Client
}

// Endpoint uses an OpenAI-compatible API, given by its base or in full, or
// Ollama's /api/embed.
func Endpoint(address, model, key string) (Embedder, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("the embedding endpoint is not an http or https URL")
	}
	if model == "" {
		return nil, errors.New("the embedding endpoint needs a model's name")
	}
	switch u.Path = strings.TrimRight(u.Path, "/"); {
	case u.Path == "":
		u.Path = "/v1/embeddings"
	case strings.HasSuffix(u.Path, "/api/embeddings"): // Ollama's older route takes one text at a time
		u.Path = strings.TrimSuffix(u.Path, "dings")
	case !strings.HasSuffix(u.Path, "/embeddings") && !strings.HasSuffix(u.Path, "/api/embed"):
		u.Path += "/embeddings"
	}
	// A redirect would take the text somewhere that the user did not name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &endpoint{u.String(), model, key, &http.Client{Timeout: 30 * time.Second, CheckRedirect: stay}}, nil
}

func (e *endpoint) ID() string   { return "endpoint " + e.model }
func (e *endpoint) Name() string { return e.model }
func (e *endpoint) Close() error { return nil }

// Embed gives a text that is too long for the model the vector of its start.
func (e *endpoint) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	var vectors [][]float32
	for batch := range slices.Chunk(texts, batchSize) {
		part, err := e.persist(ctx, batch, isTransient)
		if mayBlameInput(err) {
			// Servers word "too long" in many ways. If one word passes, the texts are at fault.
			if _, probe := e.post(ctx, []string{"check"}); probe == nil {
				part, err = e.inParts(ctx, batch, err)
			}
		}
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, part...)
	}
	return vectors, nil
}

// inParts embeds what was refused: a batch by halves, and a single text by its first half.
func (e *endpoint) inParts(ctx context.Context, texts []string, refused error) (vectors [][]float32, err error) {
	parts := [][]string{texts[:len(texts)/2], texts[len(texts)/2:]}
	if len(texts) == 1 {
		text := []rune(texts[0])
		if len(text) < 2*shortest {
			return nil, refused
		}
		parts = [][]string{{string(text[:len(text)/2])}}
	}
	for _, part := range parts {
		some, err := e.persist(ctx, part, func(err error) bool { return isTransient(err) && !mayBlameInput(err) })
		if mayBlameInput(err) {
			some, err = e.inParts(ctx, part, err)
		}
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, some...)
	}
	return vectors, nil
}

// persist posts the texts, and again while the failure is one to retry.
func (e *endpoint) persist(ctx context.Context, texts []string, retry func(error) bool) ([][]float32, error) {
	var last error
	vectors, _ := backoff.Retry(ctx, func() (vectors [][]float32, _ error) {
		if vectors, last = e.post(ctx, texts); last != nil && !retry(last) {
			return nil, backoff.Permanent(last)
		}
		return vectors, last
	}, backoff.WithMaxTries(maxTries), backoff.WithMaxElapsedTime(retryLimit))
	return vectors, last
}

func (e *endpoint) post(ctx context.Context, texts []string) ([][]float32, error) {
	body, err := json.Marshal(map[string]any{"model": e.model, "input": texts})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if e.key != "" {
		request.Header.Set("Authorization", "Bearer "+e.key)
	}
	response, err := e.client.Do(request)
	if err != nil {
		// The wrapper names the URL, whose query may hold a key.
		return nil, fmt.Errorf("the embedding endpoint did not answer: %w", errors.Unwrap(err))
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	if response.StatusCode != http.StatusOK {
		return nil, newRefusal(response, answer, e.key)
	}
	if err != nil {
		return nil, err
	}
	return parseVectors(answer, len(texts))
}

func parseVectors(body []byte, count int) ([][]float32, error) {
	var answer struct {
		Embeddings [][]float32
		Data       []struct {
			Index     int
			Embedding []float32
		}
	}
	invalid := errors.New("the embedding endpoint did not answer with one vector for each text")
	if json.Unmarshal(body, &answer) != nil {
		return nil, invalid
	}
	vectors := answer.Embeddings
	if len(answer.Data) > 0 {
		vectors = make([][]float32, len(answer.Data))
		for _, item := range answer.Data {
			if item.Index < 0 || item.Index >= len(vectors) {
				return nil, invalid
			}
			vectors[item.Index] = item.Embedding
		}
	}
	if len(vectors) != count {
		return nil, invalid
	}
	for _, vector := range vectors {
		if len(vector) != len(vectors[0]) || len(vector) > maxDimensions || normalize(vector) != nil {
			return nil, invalid
		}
	}
	return vectors, nil
}
