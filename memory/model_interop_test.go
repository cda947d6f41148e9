//go:build interop

package memory

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/memory/internal/store"
)

func withRealModel(t *testing.T) *Memory {
	model := Model{Cache: filepath.Join(testkit.Root(t), ".cache")}
	if _, err := model.Download(t.Context(), func(int64, int64) {}); err != nil {
		t.Fatal(err)
	}
	m, err := New(Options{Dir: t.TempDir(), Model: model})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { m.Close() })
	return m
}

// The reference was computed with ONNX Runtime and Hugging Face's tokenizer.
func TestInteropModelMatchesReference(t *testing.T) {
	var reference []struct {
		Text  string
		Start []float32
	}
	data, err := os.ReadFile("testdata/minilm.json")
	if err != nil || json.Unmarshal(data, &reference) != nil || len(reference) == 0 {
		t.Fatal("no reference", err)
	}
	model, err := withRealModel(t).model()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range reference {
		vectors, err := model.Embed(t.Context(), []string{want.Text})
		if err != nil {
			t.Fatal(err)
		}
		for i, v := range want.Start {
			if d := vectors[0][i] - v; d*d > 1e-8 {
				t.Fatalf("%.40q: value %d is %v, want %v", want.Text, i, vectors[0][i], v)
			}
		}
	}
}

func TestInteropHybridBeatsItsParts(t *testing.T) {
	var corpus struct {
		Data []struct {
			Paragraphs []struct {
				Context string
				Qas     []struct{ Question string }
			}
		}
	}
	data, err := os.ReadFile(filepath.Join(testkit.Corpus(t, "xquad"), "xquad.en.json"))
	if err != nil || json.Unmarshal(data, &corpus) != nil {
		t.Fatal("no corpus", err)
	}
	ctx, m := t.Context(), withRealModel(t)
	var questions, answers []string
	for i, article := range corpus.Data {
		for j, paragraph := range article.Paragraphs {
			address := fmt.Sprintf("https://xquad.example/%d/%d", i, j)
			if err := m.Keep(ctx, Source{URL: address, Text: paragraph.Context}); err != nil {
				t.Fatal(err)
			}
			for _, qa := range paragraph.Qas {
				questions, answers = append(questions, qa.Question), append(answers, address)
			}
		}
	}
	if err := m.backlog.wait(ctx); err != nil {
		t.Fatal(err)
	}
	s, err := m.read(ctx)
	if err != nil {
		t.Fatal(err)
	}
	vectors, err := s.vectors(ctx, questions)
	if err != nil {
		t.Fatal(err)
	}
	var recall [3]float64
	for i, question := range questions {
		terms := s.queryTerms(question)
		for way, query := range []store.Query{{Terms: terms, Limit: 3}, {Dense: vectors[i], Limit: 3}, {Terms: terms, Dense: vectors[i], Limit: 3}} {
			passages, err := search(ctx, s, store.Passage, query, func(Passage) bool { return true })
			if err != nil {
				t.Fatal(err)
			}
			if slices.ContainsFunc(passages, func(p Passage) bool { return p.URL == answers[i] }) {
				recall[way] += 1 / float64(len(questions))
			}
		}
	}
	t.Logf("recall@3 of %d questions: lexical %.4f, dense %.4f, hybrid %.4f", len(questions), recall[0], recall[1], recall[2])
	if recall[2] <= max(recall[0], recall[1]) {
		t.Error("hybrid is no better than its parts")
	}
}
