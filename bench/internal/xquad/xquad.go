// Package xquad scores passage ranking on XQuAD, with each language's 240
// paragraphs taken as one page.
package xquad

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
)

// Languages are those of the corpus.
var Languages = []string{"en", "de", "zh", "ar", "hi"}

// A Page is one language's paragraphs, with the questions on them.
type Page struct {
	Text      string
	Questions []Question
}

// A Question has its answer at Start..End of the page.
type Question struct {
	Text       string
	Start, End int
}

// Load reads one language from the corpus folder. The page has no headings,
// which would give away the articles' subjects.
func Load(dir, language string) (Page, error) {
	data, err := os.ReadFile(filepath.Join(dir, "xquad."+language+".json"))
	if err != nil {
		return Page{}, err
	}
	var file struct {
		Data []struct {
			Paragraphs []struct {
				Context string
				Qas     []struct {
					Question string
					Answers  []struct {
						Text  string
						Start int `json:"answer_start"`
					}
				}
			}
		}
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return Page{}, fmt.Errorf("XQuAD %s: %w", language, err)
	}
	var page Page
	var text strings.Builder
	for _, article := range file.Data {
		for _, p := range article.Paragraphs {
			runes := []rune(p.Context)
			for _, q := range p.Qas {
				if len(q.Answers) == 0 || q.Answers[0].Start < 0 || q.Answers[0].Start > len(runes) {
					return Page{}, fmt.Errorf("XQuAD %s: %q has no answer in its paragraph", language, q.Question)
				}
				start := text.Len() + len(string(runes[:q.Answers[0].Start]))
				page.Questions = append(page.Questions, Question{q.Question, start, start + len(q.Answers[0].Text)})
			}
			text.WriteString(p.Context + "\n\n")
		}
	}
	page.Text = text.String()
	return page, nil
}

// A Score holds means over the questions.
type Score struct {
	// Top1 and Top3 are the shares whose marked answer lies wholly inside one of the first passages.
	Top1, Top3 float64
	// Characters is the size of the three passages.
	Characters float64
}

// Rank asks every question of the page.
func Rank(page Page) Score {
	index, each := rank.NewIndex(extract.Chunks(page.Text)), 1/float64(len(page.Questions))
	var score Score
	for _, q := range page.Questions {
		for i, p := range index.Search(q.Text, 3) {
			score.Characters += each * float64(utf8.RuneCountInString(p.Text))
			if p.Start <= q.Start && q.End <= p.End {
				score.Top3 += each
				if i == 0 {
					score.Top1 += each
				}
			}
		}
	}
	return score
}
