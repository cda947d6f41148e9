package boost

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestFitLearnsAnInteractionAndSurvivesEncoding(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	examples := make([]Example, 1000)
	for i := range examples {
		row := make([]float32, 8)
		for j := range row {
			row[j] = random.Float32()
		}
		examples[i] = Example{Row: row, Weight: 1}
		if row[0] > 0.5 && row[1] < 0.7 {
			examples[i].Label = 1
		}
	}
	data := Fit(examples[:800], 150).Append(nil)
	if !bytes.Equal(data, Fit(examples[:800], 150).Append(nil)) {
		t.Error("a second fit differs")
	}
	forest, rest, err := Decode(data)
	if err != nil || len(rest) > 0 {
		t.Fatalf("Decode: %v, %d bytes left", err, len(rest))
	}
	wrong := 0
	for _, e := range examples[800:] {
		if (forest.Predict(e.Row) > 0.5) != (e.Label == 1) {
			wrong++
		}
	}
	if wrong > 10 {
		t.Errorf("%d of 200 unseen examples are wrong", wrong)
	}
	if _, _, err := Decode(data[:len(data)-1]); err == nil {
		t.Error("a truncated forest was accepted")
	}
}
