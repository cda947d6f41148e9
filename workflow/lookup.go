package workflow

import (
	"slices"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// isLookup reports whether the form only asked for something.
func (t *trial) isLookup() bool {
	onlyAsks := func(c *call) bool { return t.searches() && (c.asks() || c.Method == "GET") }
	return t.Account == nil && !slices.ContainsFunc(t.main, func(c *call) bool { return c.writes() && !onlyAsks(c) })
}

// searches reports whether the form is a search box, or its button is named like a question.
func (o *Observation) searches() bool { return o.Search || reads.Starts(words.Fold(o.Button)) }

// showsResults is all that can be asked of a lookup: a page that is more than a message.
func (t *trial) showsResults() bool {
	changed := len(t.page.lines) > 0 || t.Page.Lost
	if t.mayBeACheck() && len(t.page.unread)+len(t.page.invalid) > 0 {
		return false
	}
	about := t.page.echoes || t.Page.NewDocument && t.page.form == formKept && t.valued()
	alerted := slices.ContainsFunc(t.page.unread, func(n Notice) bool { return n.marked() && t.withoutValues(n.Text) == tidy(n.Text) })
	moreThanAMessage := !t.page.short || len(t.page.unread) == 0 && t.page.form != formGone
	return changed && !alerted && (about || moreThanAMessage)
}

// stoppedByACheck is the page's validation, for which it asked the server.
func stoppedByACheck(t *trial) bool {
	return t.j.Lookup && t.mayBeACheck() && stoppedByValidation(t)
}

// mayBeACheck is true of a script's question under a button like "Create". Its answer may have stopped the write.
func (t *trial) mayBeACheck() bool { return !t.decisive().Document && !t.searches() }
