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
)

const (
	batchSize     = 32
	maxDimensions = 8192
	maxAnswer     = 32 << 20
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

func (e *endpoint) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	var vectors [][]float32
	for batch := range slices.Chunk(texts, batchSize) {
		answer, err := e.post(ctx, batch)
		if err != nil {
			return nil, err
		}
		part, err := parseVectors(answer, len(batch))
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, part...)
	}
	return vectors, nil
}

func (e *endpoint) post(ctx context.Context, texts []string) ([]byte, error) {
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
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the embedding endpoint answered HTTP %d", response.StatusCode)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxAnswer))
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
