package ledger

import (
	"bytes"
	_ "embed" // for the report's template
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract"
)

//go:embed report.html
var reportTemplate string

// An exhibit is a passage with its quote marked, and the page's text around it.
type exhibit struct {
	Citation
	ID            string
	Passage       extract.Passage
	Before, After string
	// Cells has one element unless the passage is a row.
	Cells []cell
}

type cell struct{ Before, Marked, After string }

// Path is what the passage stands under.
func (e exhibit) Path() string {
	return strings.ReplaceAll(strings.Join(slices.Concat(e.Passage.Headings, e.Passage.Terms), " › "), "\n", ", ")
}

func newExhibit(c Citation, p extract.Passage) exhibit {
	const context = 300 // bytes on each side
	e := exhibit{Citation: c, ID: citationID(c.Number), Passage: p, Before: strings.TrimSpace(p.Before), After: strings.TrimSpace(p.After)}
	if len(e.Before) > context {
		e.Before = e.Before[len(e.Before)-context:]
		e.Before = "…" + strings.ToValidUTF8(e.Before[strings.IndexAny(e.Before, " \n")+1:], "")
	}
	if len(e.After) > context {
		e.After = strings.ToValidUTF8(e.After[:max(strings.LastIndexAny(e.After[:context], " \n"), context*2/3)], "") + "…"
	}
	m := extract.Prepare(p.Text).Check(c.Quote)
	if m.Verdict != extract.Verified {
		m.End = len(p.Text)
	}
	texts, at := []string{p.Text}, 0
	if !strings.Contains(p.Text, "\n") {
		texts = strings.Split(p.Text, "\t")
	}
	for _, text := range texts {
		start, end := min(max(m.Start-at, 0), len(text)), min(max(m.End-at, 0), len(text))
		e.Cells, at = append(e.Cells, cell{text[:start], text[start:end], text[end:]}), at+len(text)+1
	}
	return e
}

func citationID(number int) string { return "citation-" + strconv.Itoa(number) }

// An answerLine is a sentence of the audited answer.
type answerLine struct {
	Standing Standing
	// Parts are text and code in turn.
	Parts    []string
	Targets  []exhibit
	Findings []string
}

// answerLines ties each sentence to its exhibits, and adds one for each passage that has no citation.
func answerLines(a *Audit, exhibits []exhibit) ([]answerLine, []exhibit) {
	var lines []answerLine
	for _, s := range a.Sentences {
		line := answerLine{Standing: s.Standing, Parts: []string{s.Text}}
		if parts := strings.Split(s.Text, "`"); len(parts)%2 == 1 {
			line.Parts = parts
		}
		for _, b := range s.Passages {
			at := slices.IndexFunc(exhibits, func(e exhibit) bool {
				return e.Number == b.Citation && (e.Number > 0 || e.URL == b.URL && e.Passage.Text == b.Text)
			})
			if at < 0 && b.Citation == 0 && b.Text != "" {
				e := newExhibit(Citation{URL: b.URL, Link: b.URL}, b.Passage)
				e.ID = "passage-" + strconv.Itoa(len(exhibits)+1)
				at, exhibits = len(exhibits), append(exhibits, e)
			}
			if at >= 0 {
				line.Targets = append(line.Targets, exhibits[at])
			}
		}
		for _, f := range a.Findings {
			if f.Sentence == s.Text {
				line.Findings = append(line.Findings, describe(f))
			}
		}
		lines = append(lines, line)
	}
	return lines, exhibits
}

func describe(f Finding) string {
	format, words := f.Wording()
	quoted := make([]any, len(words))
	for i, word := range words {
		quoted[i] = "“" + word + "”"
	}
	return fmt.Sprintf(format, quoted...)
}

func renderReport(c contents, exhibits []exhibit) ([]byte, error) {
	page, err := template.New(reportFile).Funcs(template.FuncMap{"odd": func(i int) bool { return i%2 == 1 }}).Parse(reportTemplate)
	if err != nil {
		return nil, err
	}
	var lines []answerLine
	if c.Answer != nil {
		lines, exhibits = answerLines(c.Answer, exhibits)
	}
	var out bytes.Buffer
	err = page.Execute(&out, struct {
		Contents contents
		Answer   []answerLine
		Exhibits []exhibit
	}{c, lines, exhibits})
	return out.Bytes(), err
}
