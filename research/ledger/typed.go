package ledger

import (
	"net/url"
	"slices"
)

// minStatement is the fewest bytes of typed text that count against a whole
// site. Shorter values, such as a name or an amount, stand on many pages anyway.
const minStatement = 16

type statement struct{ host, text string }

// RecordTyped notes what the agent entered on a page. A site may keep it and
// show it anywhere, so it is no evidence in later readings of that site.
func (l *Ledger) RecordTyped(url string, texts ...string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, text := range texts {
		if s := (statement{hostOf(url), text}); len(text) >= minStatement && !slices.Contains(l.statements, s) {
			l.statements = append(l.statements[max(0, len(l.statements)+1-maxAgentTexts):], s)
		}
	}
}

// noteTyped adds to e what the agent typed on the page or elsewhere on its site.
func (l *Ledger) noteTyped(e *entry, p Page) {
	texts, host := slices.Clone(p.AgentText), hostOf(p.URL)
	for _, s := range l.statements {
		if s.host == host {
			texts = append(texts, s.text)
		}
	}
	for _, text := range texts {
		if !slices.Contains(e.typed, text) {
			e.typed = append(e.typed, text)
		}
	}
	e.typed = e.typed[max(0, len(e.typed)-2*maxAgentTexts):]
}

func hostOf(address string) string {
	u, err := url.Parse(canonical(address))
	if err != nil {
		return ""
	}
	return u.Host
}
