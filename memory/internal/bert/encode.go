package bert

import (
	"errors"
	"math"
)

// Encode returns the vector of the first 256 tokens of text, not normalised.
func (m *Model) Encode(text string) ([]float32, error) {
	return m.EncodeStart(text, maxTokens)
}

// EncodeStart is Encode for at most that many tokens. Time is in proportion to them.
func (m *Model) EncodeStart(text string, tokens int) ([]float32, error) {
	ids := m.tokenizer.encode(text, min(tokens, m.Positions))
	x, err := m.run(ids, len(ids))
	if err != nil {
		return nil, err
	}
	if m.FirstToken {
		x = x[:m.Width]
	}
	pooled := make([]float32, m.Width)
	for i, value := range x {
		pooled[i%m.Width] += value / float32(len(x)/m.Width)
	}
	return pooled, nil
}

// Judge returns a cross-encoder's logit for how well the first tokens of text answer query.
func (m *Model) Judge(query, text string, tokens int) (float32, error) {
	if m.verdict == nil {
		return 0, errors.New("the model is no cross-encoder")
	}
	ids := m.tokenizer.encode(query, min(maxQueryTokens, m.Positions/2))
	first := len(ids)
	ids = append(ids, m.tokenizer.encode(text, min(tokens, m.Positions/2))[1:]...)
	x, err := m.run(ids, first)
	if err != nil {
		return 0, err
	}
	pooled := make([]float32, tileRows*m.Width)
	m.pooler.apply(pooled, m.Width, x[:cap(x)], m.Width, tileRows)
	logit := m.verdict[m.Width]
	for i, value := range pooled[:m.Width] {
		logit += m.verdict[i] * float32(math.Tanh(float64(value)))
	}
	return logit, nil
}

// run returns the last layer's row for each token. Those from second on are the second text's.
func (m *Model) run(ids []int, second int) ([]float32, error) {
	tokens, width := len(ids), m.Width
	rows := roundUp(tokens, tileRows)
	matrix := func(columns int) []float32 { return make([]float32, rows*columns) }
	x, delta, inner := matrix(width), matrix(width), matrix(m.Inner)

	raw := make([]byte, 4*width)
	for i, id := range ids {
		if _, err := m.file.ReadAt(raw, m.wordsAt+int64(id*len(raw))); err != nil {
			return nil, err
		}
		decode(x[i*width:][:width], raw)
		segment := m.segment
		if i >= second {
			segment = segment[width:]
		}
		for j := range width {
			delta[i*width+j] = m.positions[i*width+j] + segment[j]
		}
	}
	m.first.addTo(x[:tokens*width], delta)

	q, k, v, mixed := matrix(width), matrix(width), matrix(width), matrix(width)
	for i := range m.layers {
		l := &m.layers[i]
		l.query.apply(q, width, x, width, rows)
		l.key.apply(k, width, x, width, rows)
		l.value.apply(v, width, x, width, rows)
		m.attend(mixed, q, k, v, tokens)
		l.mix.apply(delta, width, mixed, width, rows)
		l.afterMix.addTo(x[:tokens*width], delta)
		l.up.apply(inner, m.Inner, x, width, rows)
		for j, value := range inner {
			inner[j] = value * m.phi.at(value)
		}
		l.down.apply(delta, width, inner, m.Inner, rows)
		l.afterDown.addTo(x[:tokens*width], delta)
	}
	return x[:tokens*width], nil
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// attend writes each head's mix of the values to out. Rows past tokens are padding.
func (m *Model) attend(out, q, k, v []float32, tokens int) {
	width, size := m.Width, m.Width/m.Heads
	rows, columns := roundUp(tokens, tileRows), roundUp(tokens, tileCols)
	scale := float32(1 / math.Sqrt(float64(size)))
	scores := make([]float32, rows*columns)
	var keys, values dense
	for head := 0; head < width; head += size {
		keys.pack(size, columns, func(i, token int) float32 { return scale * k[min(token, tokens-1)*width+head+i] })
		keys.apply(scores, columns, q[head:], width, rows)
		for r := range rows {
			m.softmax(scores[r*columns:][:tokens])
		}
		values.pack(tokens, size, func(token, o int) float32 { return v[token*width+head+o] })
		values.apply(out[head:], width, scores, columns, rows)
	}
}

func (m *Model) softmax(row []float32) {
	top, sum := row[0], float32(0)
	for _, value := range row {
		if value > top {
			top = value
		}
	}
	for i, value := range row {
		row[i] = m.exp.at(value - top)
		sum += row[i]
	}
	scale := 1 / sum
	for i := range row {
		row[i] *= scale
	}
}
