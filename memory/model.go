package memory

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/readback-mcp/readback/memory/internal/embed"
	"github.com/readback-mcp/readback/memory/internal/store"
)

// Model says where dense vectors come from: the first of URL, Dir and Cache
// that is set. With none, search is lexical.
type Model struct {
	// URL is an OpenAI-compatible or Ollama endpoint, and Name its model.
	URL, Name, APIKey string
	// Dir holds a BERT sentence encoder: config.json, vocab.txt and model.safetensors.
	Dir string
	// Cache is where [Model.Download] puts the default model. It is used if it is there.
	Cache string
}

func (m Model) downloaded() string {
	if m.Cache == "" {
		return ""
	}
	return filepath.Join(m.Cache, "models", embed.Encoder.Name)
}

// Download fetches all-MiniLM-L6-v2 (91 MB) into Cache, from Hugging Face or the
// mirror in HF_ENDPOINT, and returns its folder.
// Progress may be nil.
func (m Model) Download(ctx context.Context, progress func(done, total int64)) (string, error) {
	dir := m.downloaded()
	if err := download(ctx, embed.Encoder, dir, progress); err != nil {
		return "", failure("model", "Try again, or fetch the model yourself and give its folder as --embed-dir", "%v", err)
	}
	return dir, nil
}

// DownloadReranker likewise fetches ms-marco-MiniLM-L6-v2 (91 MB), with which
// [Memory.Ranker] reorders the best passages.
func (m Model) DownloadReranker(ctx context.Context, progress func(done, total int64)) error {
	if err := download(ctx, embed.Reranker, m.rerankerDir(), progress); err != nil {
		return failure("model", "Passages are ranked without it until it is downloaded", "the reranker: %v", err)
	}
	return nil
}

func download(ctx context.Context, model embed.Release, dir string, progress func(done, total int64)) error {
	if progress == nil {
		progress = func(int64, int64) {}
	}
	return model.Download(ctx, cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), dir, progress)
}

// model returns nil if there is none. It looks again each time, since one may
// be downloaded while a server runs.
func (m *Memory) model() (embed.Embedder, error) {
	m.modelMu.Lock()
	defer m.modelMu.Unlock()
	if dir := m.modelDir(); m.embedder == nil && dir != "" {
		embedder, err := embed.Local(dir)
		if err != nil {
			return nil, failure("model", "Check --embed-dir, or run `readback memory model`", "the embedding model cannot be loaded: %v", err)
		}
		m.embedder = embedder
	}
	return m.embedder, nil
}

func (m *Memory) modelDir() string {
	if model := m.options.Model; model.Dir != "" || !embed.Present(model.downloaded()) {
		return model.Dir
	}
	return m.options.Model.downloaded()
}

func (m *Memory) hasModel() bool { return m.options.Model.URL != "" || m.modelDir() != "" }

// dimensions is the size of the model's vectors, if the store must be told.
func (m *Memory) dimensions(ctx context.Context) (int, error) {
	if m.options.Qdrant.URL == "" {
		return 0, nil
	}
	model, err := m.model()
	if model == nil {
		return 0, err
	}
	vectors, err := embedWith(ctx, model, []string{"size"})
	if err != nil {
		return 0, err
	}
	return len(vectors[0]), nil
}

func embedWith(ctx context.Context, model embed.Embedder, texts []string) ([][]float32, error) {
	vectors, err := model.Embed(ctx, texts)
	if err != nil && !errors.Is(ctx.Err(), context.Canceled) {
		return nil, failure("model", "Check --embed-url, --embed-model and READBACK_EMBED_KEY", "%v", err)
	}
	return vectors, err
}

// usableModel returns nil if there is none, and refuses one whose vectors
// cannot be compared with those stored.
func (s *session) usableModel() (embed.Embedder, error) {
	model, err := s.model()
	if model != nil && s.stamp.Model == unfinishedReindex {
		return nil, failure("model", "Run `readback memory reindex`", "a reindex did not finish, so search goes by words alone")
	}
	if model != nil && s.stamp.Model != "" && s.stamp.Model != model.ID() {
		return nil, failure("model_changed", "Nothing was changed. Go back to that model, or run `readback memory reindex`",
			"the memory was indexed with %s (%s), and the model is now %s (%s)", s.stamp.ModelName, s.stamp.Model, model.Name(), model.ID())
	}
	return model, err
}

// vectors returns nil without a model.
func (s *session) vectors(ctx context.Context, texts []string) ([][]float32, error) {
	model, err := s.usableModel()
	if model == nil {
		return nil, err
	}
	vectors, err := embedWith(ctx, model, texts)
	for _, vector := range vectors {
		rotate(vector, s.key.Hash("rotation"))
	}
	return vectors, err
}

// embed gives each record the vector of its text, if there is a model.
func (s *session) embed(ctx context.Context, records []store.Record, texts []string) error {
	vectors, err := s.vectors(ctx, texts)
	if len(vectors) == 0 {
		return err
	}
	for i, vector := range vectors {
		records[i].Dense = vector
	}
	if s.stamp.Model != "" {
		return nil
	}
	model, _ := s.model() // it has just been used
	return s.noteModel(ctx, model.ID(), model.Name())
}

func (s *session) noteModel(ctx context.Context, id, name string) error {
	return s.amend(ctx, func(stamp *stamp) { stamp.Model, stamp.ModelName = id, name })
}

// rotate turns a vector by a secret rotation. Angles between vectors stay as
// they are, but the store cannot compare them with the public model's output,
// and each value carries about as much as any other.
func rotate(vector []float32, seed [sha256.Size]byte) {
	const rounds = 10
	random := rand.NewChaCha8(seed) // its output is specified, so stored vectors stay valid
	for range rounds {
		for i := len(vector) - 1; i > 0; i-- {
			n := random.Uint64()
			j := (n >> 1) % uint64(i+1)
			vector[i], vector[j] = vector[j]*float32(1-2*int(n&1)), vector[i]
		}
		for pair := range slices.Chunk(vector[:len(vector)&^1], 2) {
			pair[0], pair[1] = (pair[0]+pair[1])/math.Sqrt2, (pair[0]-pair[1])/math.Sqrt2
		}
	}
}
