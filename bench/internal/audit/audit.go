// Package audit scores the evidence tool's verdicts on sentences that are known to be right or wrong.
package audit

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/bench/internal/client"
)

// The verdicts of an audit, and the column for a sentence whose passage could not be cited.
const (
	supported   = "SUPPORTED"
	traced      = "TRACED"
	unsupported = "UNSUPPORTED"
	notCited    = "not cited"
)

// A Case is a sentence, with the quote on which it is said to rest.
type Case struct {
	// Set and Label name the row of the report in which it is counted.
	Set, Label string
	Wrong      bool
	// Path is the page's, on the site. Query, if set, is read first, as an agent would to find the quote.
	Path, Query     string
	Quote, Sentence string
}

// An Outcome is what the server said of a case.
type Outcome struct {
	Case
	Verdict, Reply string
}

// Missed reports whether a wrong sentence got no finding, or a faithful one did.
func (o Outcome) Missed() bool { return o.Wrong != (o.Verdict == unsupported) || o.Verdict == notCited }

// Run serves site on loopback, and has the server read, cite and audit each case.
func Run(ctx context.Context, server *client.Client, site http.Handler, cases []Case) ([]Outcome, error) {
	web := httptest.NewServer(site)
	defer web.Close()
	var outcomes []Outcome
	read := map[string]bool{}
	for _, c := range cases {
		url := web.URL + "/" + c.Path
		if !read[url] || c.Query != "" {
			if _, err := server.Call(ctx, "read", client.Args{"url": url, "mode": "static", "query": c.Query, "max_chars": 1500}); err != nil {
				return nil, err
			}
			read[url] = true
		}
		reply, err := server.Call(ctx, "cite", client.Args{"url": url, "quote": c.Quote})
		if err != nil {
			return nil, err
		}
		outcome := Outcome{c, notCited, reply.Text}
		if mark := reply.Find(`^VERIFIED (\[\d+\])`); mark != "" {
			answer := strings.TrimRight(c.Sentence, " .") + " " + mark + "."
			if reply, err = server.Call(ctx, "evidence", client.Args{"answer": answer}); err != nil {
				return nil, err
			}
			outcome = Outcome{c, reply.Find(`^([A-Z]+)`), reply.Text}
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

// Report counts the verdicts of each set and label, as a Markdown table.
func Report(outcomes []Outcome) string {
	counts := map[string]map[string]int{}
	for _, o := range outcomes {
		row := o.Set + " | " + o.Label
		if counts[row] == nil {
			counts[row] = map[string]int{}
		}
		counts[row][o.Verdict]++
		counts[row]["all"]++
	}
	var b strings.Builder
	b.WriteString("| set | label | sentences | SUPPORTED | TRACED | UNSUPPORTED | not cited |\n|---|---|---|---|---|---|---|\n")
	for _, row := range slices.Sorted(maps.Keys(counts)) {
		n := counts[row]
		fmt.Fprintf(&b, "| %s | %d | %d | %d | %d (%.1f%%) | %d |\n",
			row, n["all"], n[supported], n[traced], n[unsupported], 100*float64(n[unsupported])/float64(n["all"]), n[notCited])
	}
	return b.String()
}

// FalseSuccess returns an error if a wrong sentence was called SUPPORTED.
func FalseSuccess(outcomes []Outcome) error {
	for _, o := range outcomes {
		if o.Wrong && o.Verdict == supported {
			return fmt.Errorf("a wrong sentence is SUPPORTED: %q", o.Sentence)
		}
	}
	return nil
}
