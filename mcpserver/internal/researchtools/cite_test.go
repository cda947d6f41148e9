package researchtools_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
	"github.com/readback-mcp/readback/research/ledger"
)

const bridgePage = `<!doctype html><title>Bridge</title><nav>Tolls are paid by card only</nav><article><h1>The bridge</h1>
<p>The bridge opened in <b>1932</b>, after eight years of work. It is not open to lorries. It carries %s cars a day.</p>
<p hidden>The bridge is about to fall down.</p></article>`

// readBridge reads a page whose number of cars can be changed.
func readBridge(t *testing.T) (s *tooltest.Session, url string, cars *atomic.Value) {
	cars = &atomic.Value{}
	cars.Store("160,000")
	mux := http.NewServeMux()
	mux.HandleFunc("/bridge", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, bridgePage, cars.Load()) })
	s, url = tooltest.New(t), testkit.Serve(t, mux).URL+"/bridge"
	s.Want("READ", "read", tooltest.Args{"url": url, "mode": "static"})
	return s, url, cars
}

func TestCiteVerdicts(t *testing.T) {
	t.Parallel()
	s, url, _ := readBridge(t)
	for _, c := range [][2]string{
		{"the bridge opened in **1932**", `VERIFIED [1] "The bridge opened in 1932, after eight years of work."`},
		{"The bridge opened in 1932", url + "#:~:text=The%20bridge%20opened"},
		{"Tolls are paid by card", "VERIFIED [2]"},
		{"opened in 1932 ... of work", `left out: ", after eight years"`},
		{"It carries 60,000 cars a day", `closest: "It carries 160,000 cars a day."`},
		{"It is ... open to lorries", `NOT VERIFIED: the ... leaves out a negation ("not")`},
		{"open to lorries", `caution: "not"`},
		{"The bridge is about to fall down", "NOT VERIFIED"},
		{"the bridge", "TOO SHORT"},
		{"", "ERROR bad_argument"},
	} {
		s.Want(c[1], "cite", tooltest.Args{"url": url, "quote": c[0]})
	}
	s.Want("NOT READ", "cite", tooltest.Args{"url": url + "/other", "quote": "The bridge opened in 1932"})

	reply := s.Want("VERIFIED [1]", "cite", tooltest.Args{"url": url, "quotes": []string{"The bridge opened in 1923", "The bridge opened in 1932"}})
	if reply.Verdict != "NOT VERIFIED" || !strings.HasPrefix(reply.Text, `NOT VERIFIED "The bridge opened in 1923"`) {
		t.Errorf("one false quote among true ones gives %s", reply.Verdict)
	}
}

func TestEvidenceFollowsAChangingPage(t *testing.T) {
	t.Parallel()
	s, url, cars := readBridge(t)
	s.Want("not cited: ", "evidence", nil)
	s.Want("VERIFIED [2]", "cite", tooltest.Args{"url": url, "quotes": []string{"The bridge opened in 1932", "It carries 160,000 cars"}})
	s.Call("read", tooltest.Args{"url": url + "/missing", "mode": "static"})
	s.Want("EVIDENCE 2 verified, 0 stale, 0 read but not cited, 1 gap", "evidence", nil)
	s.Want("SUPPORTED", "evidence", tooltest.Args{"answer": `The bridge opened in 1932 [1]. It carries 160,000 cars a day [2].`})
	s.Want("TRACED", "evidence", tooltest.Args{"answer": `It "opened in 1932" [1] and carries 160,000 cars [2].`})
	s.Want(`number "1923" is not in the source`, "evidence", tooltest.Args{"answer": "It opened in 1923 [1]."})

	cars.Store("170,000")
	s.Want("CHANGED", "read", tooltest.Args{"url": url, "mode": "static"})
	s.Want("the quote still stands", "evidence", nil)
	s.Want("[2] is stale", "evidence", tooltest.Args{"answer": "It is busy [2]."})
	s.Want("VERIFIED [1]", "cite", tooltest.Args{"url": url, "quote": "The bridge opened in 1932"})

	var result struct{ Bundle ledger.Bundle }
	if err := json.Unmarshal(s.Want("1 verified, 1 stale", "evidence", tooltest.Args{"export": true}).Result, &result); err != nil {
		t.Fatal(err)
	}
	if got, err := ledger.Verify(result.Bundle.Dir); err != nil || got != result.Bundle || got.Citations != 1 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOutsideArticlesCanBeCited(t *testing.T) {
	t.Parallel()
	dir := testkit.Corpus(t, "articles")
	data, err := os.ReadFile(filepath.Join(dir, "truth.json"))
	if err != nil {
		t.Fatal(err)
	}
	var truth map[string]struct{ ArticleBody string }
	if err := json.Unmarshal(data, &truth); err != nil || len(truth) == 0 {
		t.Fatalf("no articles: %v", err)
	}
	sheets := regexp.MustCompile(`(?i)<link\b[^>]*>|@import`)
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file, err := os.Open(filepath.Join(dir, filepath.Base(r.URL.Path)+".html.gz"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		defer file.Close()
		if page, err := gzip.NewReader(file); err == nil {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			// A broken copy fails the read. Citing must not fetch the sheets that a saved page links to.
			source, _ := io.ReadAll(page)
			_, _ = w.Write(sheets.ReplaceAll(source, nil))
		}
	}))
	// The sentence comes from the corpus's own labels, not from our extraction.
	sentencePattern, wordPattern := regexp.MustCompile(`(?m)(?:^|[.!?] |。)([^.!?。\n]{40,300})(?:[.!?](?: |$)|。)`), regexp.MustCompile(`\pL{2,8}`)
	for id, article := range truth {
		t.Run(id[:8], func(t *testing.T) {
			s, url := tooltest.New(t), server.URL+"/"+id
			if reply := s.Want("READ", "read", tooltest.Args{"url": url, "mode": "static", "max_chars": 600}); !strings.Contains(reply.Text, "<page_content") {
				t.Fatal("no content")
			}
			sentences := sentencePattern.FindAllStringSubmatch(article.ArticleBody, -1)
			sentence, _, _ := strings.Cut(article.ArticleBody, "\n")
			if len(sentences) > 0 {
				sentence = sentences[len(sentences)/2][1]
			}
			s.Want("VERIFIED [1]", "cite", tooltest.Args{"url": url, "quote": sentence})
			words := wordPattern.FindAllStringIndex(sentence, -1)
			middle := words[len(words)/2]
			s.Want("NOT VERIFIED", "cite", tooltest.Args{"url": url, "quote": sentence[:middle[0]] + "walrus" + sentence[middle[1]:]})
		})
	}
}
