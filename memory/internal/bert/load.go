// Package bert runs a BERT sentence encoder, such as all-MiniLM-L6-v2, or a
// cross-encoder, from the files that sentence-transformers publishes.
package bert

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
)

// How much is read of a text, and of the query that a cross-encoder sets beside it.
const maxTokens, maxQueryTokens = 256, 48

type config struct {
	Type       string  `json:"model_type"`
	Activation string  `json:"hidden_act"`
	Width      int     `json:"hidden_size"`
	Inner      int     `json:"intermediate_size"`
	Heads      int     `json:"num_attention_heads"`
	Layers     int     `json:"num_hidden_layers"`
	Positions  int     `json:"max_position_embeddings"`
	Segments   int     `json:"type_vocab_size"`
	Words      int     `json:"vocab_size"`
	Epsilon    float64 `json:"layer_norm_eps"`
	Lower      bool    `json:"do_lower_case"`
	FirstToken bool    `json:"pooling_mode_cls_token"`
}

type layer struct {
	query, key, value, mix, up, down dense
	afterMix, afterDown              layerNorm
}

// A Model is safe for concurrent use.
type Model struct {
	// Digest identifies the weights.
	Digest string

	config
	tokenizer tokenizer
	// The word vectors are half of the model and few are needed, so they stay in the file.
	file               *os.File
	wordsAt            int64
	positions, segment []float32
	first              layerNorm
	layers             []layer
	phi, exp           curve
	// A cross-encoder has these too. The last value of verdict is its bias.
	pooler  dense
	verdict []float32
}

func readConfig(dir string) (config, error) {
	c := config{Lower: true}
	for i, name := range []string{"config.json", "tokenizer_config.json", "1_Pooling/config.json"} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if i > 0 && errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return c, err
		}
		if err := json.Unmarshal(data, &c); err != nil {
			return c, fmt.Errorf("%s: %w", name, err)
		}
	}
	if c.Type != "bert" || c.Activation != "gelu" || !c.fitsTiles() {
		return c, errors.New("config.json does not describe a BERT model with GELU and heads of 16, 32 or 64 values")
	}
	return c, nil
}

// fitsTiles reports whether the model's sizes are sane, and such as the matrix code can multiply.
func (c config) fitsTiles() bool {
	sizes := []int{c.Width, c.Inner, c.Heads, c.Layers, c.Positions - 1, c.Segments, c.Words}
	return slices.Min(sizes) >= 1 && slices.Max(sizes) <= 1<<20 && c.Width%(c.Heads*tileCols) == 0 && c.Inner%tileCols == 0
}

// Load reads config.json, vocab.txt and model.safetensors in dir.
func Load(dir string) (*Model, error) {
	c, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	vocabulary, err := os.ReadFile(filepath.Join(dir, "vocab.txt"))
	if err != nil {
		return nil, err
	}
	m := &Model{
		config: c, tokenizer: newTokenizer(string(vocabulary), c.Lower), exp: sample(math.Exp),
		phi: sample(func(x float64) float64 { return (1 + math.Erf(x/math.Sqrt2)) / 2 }),
	}
	for _, id := range m.tokenizer.ids {
		if id >= c.Words {
			return nil, errors.New("vocab.txt has more words than the model")
		}
	}
	if m.file, err = os.Open(filepath.Join(dir, "model.safetensors")); err != nil {
		return nil, err
	}
	if err := m.readWeights(); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

func (m *Model) readWeights() error {
	info, err := m.file.Stat()
	if err != nil {
		return err
	}
	t, err := openTensors(m.file, info.Size(), sha256.New())
	if err != nil {
		return err
	}
	c := m.config
	m.wordsAt, _ = t.locate("embeddings.word_embeddings.weight", c.Words, c.Width)
	m.positions = t.read("embeddings.position_embeddings.weight", c.Positions, c.Width)
	m.segment = t.read("embeddings.token_type_embeddings.weight", c.Segments, c.Width)
	m.first = t.norm("embeddings.LayerNorm", c)
	for i := 0; i < c.Layers && t.err == nil; i++ {
		name := fmt.Sprintf("encoder.layer.%d.", i)
		m.layers = append(m.layers, layer{
			query:     t.dense(name+"attention.self.query", c.Width, c.Width),
			key:       t.dense(name+"attention.self.key", c.Width, c.Width),
			value:     t.dense(name+"attention.self.value", c.Width, c.Width),
			mix:       t.dense(name+"attention.output.dense", c.Width, c.Width),
			afterMix:  t.norm(name+"attention.output.LayerNorm", c),
			up:        t.dense(name+"intermediate.dense", c.Width, c.Inner),
			down:      t.dense(name+"output.dense", c.Inner, c.Width),
			afterDown: t.norm(name+"output.LayerNorm", c),
		})
	}
	if _, crossEncoder := t.index["classifier.weight"]; crossEncoder && c.Segments > 1 {
		m.pooler = t.dense("pooler.dense", c.Width, c.Width)
		m.verdict = append(t.read("classifier.weight", 1, c.Width), t.read("classifier.bias", 1)...)
	}
	m.Digest = hex.EncodeToString(t.digest.Sum(nil)[:6])
	return t.err
}

// Close closes the model's file.
func (m *Model) Close() error { return m.file.Close() }
