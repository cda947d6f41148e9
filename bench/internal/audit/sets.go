package audit

import (
	"bytes"
	_ "embed" // for the labelled sentences
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract/content"
)

// sentences holds, for passages drawn at random from five manuals, a faithful and a wrong sentence
// each. They are model-labelled. A passage is named by its first and last words.
//
//go:embed sentences.jsonl
var sentences []byte

type pair struct{ Set, Page, Query, From, To, Faithful, Kind, Wrong string }

func decodeLines[T any](data []byte) ([]T, error) {
	var all []T
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var line T
		if err := decoder.Decode(&line); err != nil {
			return nil, fmt.Errorf("line %d: %w", len(all)+1, err)
		}
		all = append(all, line)
	}
	return all, nil
}

// outside matches what could make a server ask another host for a style sheet.
var outside = regexp.MustCompile(`(?i)<link[^>]*href=["']?(?:https?:)?//[^>]*>|@import[^;]*//[^;]*;`)

// Manuals returns the sentences about the manuals below dir, which is a Debian system's
// /usr/share/doc, and the site that has those. Each passage is also audited as its own sentence.
func Manuals(dir string) (http.Handler, []Case, error) {
	pairs, err := decodeLines[pair](sentences)
	if err != nil {
		return nil, nil, err
	}
	var cases []Case
	texts := map[string]string{}
	for _, p := range pairs {
		if texts[p.Page] == "" {
			if texts[p.Page], err = visibleText(filepath.Join(dir, p.Page)); err != nil {
				return nil, nil, err
			}
		}
		quote, ok := p.locate(texts[p.Page])
		if !ok {
			return nil, nil, fmt.Errorf("%s has no passage from %q to %q: it is not the manual of Debian 12", p.Page, p.From, p.To)
		}
		c := Case{Set: "manuals, " + p.Set, Path: p.Page, Query: p.Query, Quote: quote}
		for _, row := range [][2]string{{"faithful", p.Faithful}, {"wrong", p.Wrong}, {"verbatim", quote}} {
			c.Label, c.Sentence, c.Wrong = row[0], row[1], row[0] == "wrong"
			cases = append(cases, c)
		}
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, err := os.ReadFile(filepath.Join(dir, filepath.Clean("/"+r.URL.Path)))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		_, _ = w.Write(outside.ReplaceAll(data, nil)) // a broken copy fails the read
	}), cases, nil
}

func visibleText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	page, err := content.Parse(string(data), "")
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return strings.Join(strings.Fields(page.Visible), " "), nil
}

// locate returns the shortest stretch of text between the pair's first and last words.
func (p pair) locate(text string) (quote string, ok bool) {
	const longest = 300
	for at := 0; ; at++ {
		i := strings.Index(text[at:], p.From)
		if i < 0 {
			return quote, quote != ""
		}
		at += i
		if end := strings.Index(text[at:min(len(text), at+longest)], p.To); end >= 0 && (quote == "" || end+len(p.To) < len(quote)) {
			quote = text[at : at+end+len(p.To)]
		}
	}
}

// untokenised puts back the brackets and punctuation that the corpus spells out or sets apart.
var untokenised = strings.NewReplacer("-LRB- ", "(", " -RRB-", ")", "-LSB- ", "[", " -RSB-", "]", "`` ", `"`, " ''", `"`, " ,", ",", " .", ".", " 's", "'s", " n't", "n't", " ;", ";")

// Claims returns the claims of FEVER Symmetric in dir, and a site with a page for each one's evidence.
// The pages have no title, so a claim that names what its evidence calls "it" has nothing to go by.
func Claims(dir string) (http.Handler, []Case, error) {
	data, err := os.ReadFile(filepath.Join(dir, "fever-symmetric.jsonl"))
	if err != nil {
		return nil, nil, err
	}
	claims, err := decodeLines[struct{ Claim, Evidence, Label string }](data)
	if err != nil {
		return nil, nil, err
	}
	site := http.NewServeMux()
	var cases []Case
	for i, claim := range claims {
		evidence, path := untokenised.Replace(claim.Evidence), strconv.Itoa(i)
		site.HandleFunc("/"+path, func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, "<!doctype html><meta charset=utf-8><p>%s</p>", html.EscapeString(evidence))
		})
		cases = append(cases, Case{
			Set: "claims", Label: claim.Label, Wrong: claim.Label == "REFUTES", Path: path, Quote: evidence, Sentence: untokenised.Replace(claim.Claim),
		})
	}
	return site, cases, nil
}
