package research

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/rank"
)

const (
	maxClue  = 300 // bytes
	maxClues = 200_000
)

// clues scores the pages that a crawl has not tried by what the site says of them: their
// paths, the text of links to them, and the names that an index gives them.
type clues struct {
	query string
	count int
	// unscored are new since the last scoring, and matching share something with the query.
	unscored, matching []clue
}

type clue struct {
	lead *lead
	text string
}

func (c *clues) add(l *lead, text string) {
	if l.tried || text == "" || l.said[text] || c.count >= maxClues {
		return
	}
	if l.said == nil {
		l.said = map[string]bool{}
	}
	text = strings.Clone(text[:min(len(text), maxClue)])
	l.said[text] = true
	if c.count++; c.query != "" {
		c.unscored = append(c.unscored, clue{l, text})
	}
}

// forget frees the clues to a page that has been tried.
func (c *clues) forget(l *lead) { c.count, l.said = c.count-len(l.said), nil }

// ask sets the query for which the waiting pages are scored.
func (c *clues) ask(query string, waiting []*lead) {
	c.query, c.unscored, c.matching = query, nil, nil
	for _, l := range waiting {
		if l.score = 0; query == "" {
			continue
		}
		for text := range l.said {
			c.unscored = append(c.unscored, clue{l, text})
		}
	}
	// The language is judged by a sample, which must not depend on a map's order.
	slices.SortFunc(c.unscored, func(a, b clue) int { return strings.Compare(a.text, b.text) })
}

// score gives each page the score of its best clue. Only the clues that match are ranked
// again with the new ones, which keeps a step cheap on a site with many.
func (c *clues) score() {
	if len(c.unscored) == 0 {
		return
	}
	all := slices.DeleteFunc(append(c.matching, c.unscored...), func(one clue) bool { return one.lead.tried })
	texts := make([]string, len(all))
	for i, one := range all {
		texts[i], one.lead.score = one.text, 0
	}
	c.unscored, c.matching = nil, nil
	for i, score := range rank.Scores(c.query, texts) {
		if l := all[i].lead; score > 0 {
			l.score, c.matching = max(l.score, score), append(c.matching, all[i])
		}
	}
}
