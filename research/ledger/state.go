package ledger

// A Report is the state of a ledger.
type Report struct {
	Citations []Citation `json:"citations"`
	Stale     []Citation `json:"stale"`
	// Uncited holds the URLs of pages that were read but not cited.
	Uncited []string `json:"uncited"`
	Gaps    []Gap    `json:"gaps"`
}

// Report lists the citations, the pages without any, and the gaps.
func (l *Ledger) Report() Report {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.report()
}

func (l *Ledger) report() Report {
	r := Report{Citations: []Citation{}, Stale: []Citation{}, Uncited: []string{}, Gaps: append([]Gap{}, l.gaps...)}
	for _, c := range l.citations {
		if c.Stale {
			r.Stale = append(r.Stale, c.Citation)
		} else {
			r.Citations = append(r.Citations, c.Citation)
		}
	}
	for _, e := range l.entries {
		if !e.cited {
			r.Uncited = append(r.Uncited, e.current.URL)
		}
	}
	return r
}
