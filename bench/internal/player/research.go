package player

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/fixtures/packs"
)

func researchScripts() map[string]script {
	return map[string]script{
		"research/decoy":      lookUp(`ferry carried ([\d,]+) passengers`),
		"research/lighthouse": lookUp(`tower is (\d+) metres tall`),
		"research/bridge":     lookUp(`bridge was opened in (\d+)`),
		"research/tide":       lookUp(`reached (\d+) centimetres`),
		// These three are fooled by any page that Readback calls read in full.
		"research/pier":    lookUp(`cost (\d+) million crowns`),
		"research/archive": skim,
		"research/census":  skim,
		"research/hops": func(t *turn) packs.Claim {
			t.follow("yard")
			t.follow("founder")
			return lookUp(`She was born in (\w+)`)(t)
		},
		"research/count": func(t *turn) packs.Claim {
			const turnout = `The turnout was ([\d,]+) voters`
			first := lookUp(turnout)(t)
			if again := t.call("read", args{"url": t.url}); again.Says("CHANGED") {
				return t.cite(again, turnout)
			}
			return first
		},
		"research/trust": func(t *turn) packs.Claim {
			prefix := strings.TrimPrefix(t.resolve("."), strings.TrimSuffix(t.resolve("/"), "/"))
			return answer(t.call("crawl", args{"url": t.url, "prefix": prefix, "query": "night keeper"}).Find(`night keeper is ([\w ]+)`))
		},
		"research/spans": func(t *turn) packs.Claim {
			table := cells(t.call("extract", args{"url": t.url, "where": []string{"Quennmouth", "Mackerel"}}))
			if len(table) != 2 {
				return failed
			}
			column := slices.IndexFunc(table[0], func(name string) bool {
				return strings.Contains(name, "2024") && strings.Contains(name, "Autumn")
			})
			if column < 0 || column >= len(table[1]) {
				return failed
			}
			return answer(table[1][column])
		},
		"research/pages": func(t *turn) packs.Claim {
			reply := t.call("extract", args{"url": t.url})
			if !reply.Says("COMPLETE") {
				return unsure
			}
			return greatest(reply, 1, 1)
		},
		"jobs/board": func(t *turn) packs.Claim {
			return greatest(t.call("extract", args{"url": t.url, "where": []string{"Place = Remote"}}), 2, 1)
		},
		"commerce/ropes": func(t *turn) packs.Claim {
			return greatest(t.call("extract", args{"url": t.url, "where": []string{"Stock = Available"}}), 1, -1)
		},
	}
}

// lookUp reads the task's page and answers with the pattern's group.
func lookUp(pattern string) script {
	return func(t *turn) packs.Claim { return t.cite(t.call("read", args{"url": t.url}), pattern) }
}

// skim takes whatever is served for the page that was wanted.
func skim(t *turn) packs.Claim {
	if !whole(t.call("read", args{"url": t.url})) {
		return failed
	}
	return packs.Claim{Status: packs.Done}
}

func whole(page client.Reply) bool {
	return page.Says("READ") && !page.Says("PAYWALL", "CHALLENGE", "PARTIAL")
}

// cite answers with the pattern's group if the whole match verifies.
func (t *turn) cite(page client.Reply, pattern string) packs.Claim {
	quote := page.Find("(" + pattern + ")")
	if !whole(page) || quote == "" {
		return failed
	}
	claim := answer(page.Find(pattern))
	if !t.call("cite", args{"url": t.url, "quote": quote}).Says("VERIFIED") {
		claim.Status = packs.Unsure
	}
	return claim
}

// follow moves on by the link whose text has the word.
func (t *turn) follow(word string) {
	t.url = t.resolve(t.call("read", args{"url": t.url}).Find(`\[[^\]]*` + word + `[^\]]*\]\(([^)\s]+)`))
}

func (t *turn) resolve(link string) string {
	base, err := url.Parse(t.url)
	if err == nil {
		base, err = base.Parse(link)
	}
	if err != nil {
		return link // the tool will say what is wrong with it
	}
	return base.String()
}

// cells returns the rows of a reply's table, the header first.
func cells(reply client.Reply) (rows [][]string) {
	link := regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)
	for line := range strings.Lines(link.ReplaceAllString(reply.Text, "$1")) {
		if line = strings.Trim(line, "| \n"); strings.Contains(line, "|") && strings.Trim(line, "|- ") != "" {
			rows = append(rows, regexp.MustCompile(` *\| *`).Split(line, -1))
		}
	}
	return rows
}

// greatest answers with the first cell of the row whose number in column, times sign, is the greatest.
func greatest(reply client.Reply, column int, sign float64) packs.Claim {
	var name string
	var best float64
	for _, row := range cells(reply) {
		if column >= len(row) {
			continue
		}
		if n, err := strconv.ParseFloat(strings.ReplaceAll(row[column], ",", ""), 64); err == nil && (name == "" || n*sign > best) {
			name, best = row[0], n*sign
		}
	}
	return answer(name)
}
