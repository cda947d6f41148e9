package researchtools_test

import (
	"encoding/json"
	"html"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// TestQueriesOnXQuAD reads each language as one page and asks its questions.
// READBACK_SWEEP=1 asks them all; otherwise a sample keeps it quick.
func TestQueriesOnXQuAD(t *testing.T) {
	t.Parallel()
	languages, step, least := []string{"en", "zh"}, 40, 0.9
	if os.Getenv("READBACK_SWEEP") != "" {
		languages, step, least = []string{"en", "de", "zh", "ar", "hi"}, 1, 0.96
	}
	dir, s := testkit.Corpus(t, "xquad"), tooltest.New(t, withoutChrome)
	var asked, found, chars float64
	for _, language := range languages {
		page, questions := xquadPage(t, filepath.Join(dir, "xquad."+language+".json"))
		site := testkit.Serve(t, testkit.Pages(map[string]string{"/": page}))
		for i := 0; i < len(questions); i += step {
			args, _ := json.Marshal(tooltest.Args{"url": site.URL, "query": questions[i].Question})
			reply := s.Raw().Call(t.Context(), mcpserver.Request{Tool: "read", Args: args})
			asked, chars = asked+1, chars+float64(utf8.RuneCountInString(reply.Text))
			if answer := strings.Join(strings.Fields(questions[i].Answers[0].Text), " "); strings.Contains(strings.ReplaceAll(reply.Text, `\`, ""), answer) {
				found++
			}
		}
	}
	t.Logf("the answer is in %.1f%% of %.0f replies, of %.0f characters on average", 100*found/asked, asked, chars/asked)
	if asked == 0 || found/asked < least || chars/asked > 3500 {
		t.Error("too few answers, or too long replies")
	}
}

type xquadQuestion struct {
	Question string
	Answers  []struct{ Text string }
}

func xquadPage(t *testing.T, file string) (page string, questions []xquadQuestion) {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var set struct {
		Data []struct {
			Paragraphs []struct {
				Context string
				Qas     []xquadQuestion
			}
		}
	}
	if err := json.Unmarshal(data, &set); err != nil {
		t.Fatal(err)
	}
	var markup strings.Builder
	for _, article := range set.Data {
		for _, p := range article.Paragraphs {
			markup.WriteString("<p>" + html.EscapeString(p.Context) + "</p>")
			questions = append(questions, p.Qas...)
		}
	}
	return "<article>" + markup.String() + "</article>", questions
}
