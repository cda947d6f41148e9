package pick

import (
	"bytes"
	_ "embed"
	"errors"
	"sync"

	"github.com/readback-mcp/readback/extract/content/internal/boost"
)

// modelHeader names the format's version, which changes with the meaning of the features.
const modelHeader = "readback content model 1\n"

// modelData was trained by `readback-bench train` on the tuning part of two public sets:
// Murrough Foley's WCXB (CC BY 4.0) and Scrapinghub's article extraction benchmark (MIT).
// It holds thresholds and weights, and no text.
//
//go:embed model.bin
var modelData []byte

// A Model scores blocks in two rounds; the second sees the first one's scores.
type Model struct{ First, Second *boost.Forest }

// Encode returns the contents of model.bin.
func (m Model) Encode() []byte { return m.Second.Append(m.First.Append([]byte(modelHeader))) }

func decodeModel(data []byte) (m Model, err error) {
	data, ok := bytes.CutPrefix(data, []byte(modelHeader))
	if !ok {
		return m, errors.New("unknown version")
	}
	if m.First, data, err = boost.Decode(data); err == nil {
		m.Second, _, err = boost.Decode(data)
	}
	return m, err
}

var builtIn = sync.OnceValue(func() Model {
	m, err := decodeModel(modelData)
	if err != nil {
		panic("the built-in content model is damaged: " + err.Error())
	}
	return m
})

// Predict scores each row.
func Predict(forest *boost.Forest, rows [][]float32) []float32 {
	scores := make([]float32, len(rows))
	for i, row := range rows {
		scores[i] = forest.Predict(row)
	}
	return scores
}

// hopeless is the first score below which a block, usually a menu's entry, is spared the second round.
const hopeless = 0.005

func (m Model) score(l *Layout) []float32 {
	rows := l.Features()
	scores := Predict(m.First, rows)
	l.AddContext(rows, scores)
	for i, row := range rows {
		if scores[i] > hopeless {
			scores[i] = m.Second.Predict(row)
		}
	}
	return scores
}
