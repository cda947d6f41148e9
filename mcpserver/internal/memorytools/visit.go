package memorytools

import (
	"slices"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/memory"
)

const (
	maxTabs    = 100
	maxEntered = 2000 // fields of one tab
	maxSteps   = 30   // of a wizard
)

// tabState is what memory knows of the visit that a tab is on.
type tabState struct {
	entered map[[2]string]entered // by form key and field identity
	steps   []step                // of a wizard that has not been accepted yet
	warned  string                // the page whose episodes have been shown
}

// entered is a value that a fill verified.
type entered struct {
	memory.Answer
	held []string
}

// standsIn reports whether the field was sent as the fill left it.
func (e entered) standsIn(field *forms.Field) bool {
	kept := field.Filled && !field.Wrong && !field.Drifted()
	return kept && (field.Part != "" || slices.Equal(field.Verified, e.held))
}

type step struct {
	sheet
	answers []memory.Answer
}

// replaces reports whether s is an earlier step sent again, or begins a form on another site.
func (s step) replaces(earlier step) bool {
	again := earlier.Key == s.Key && len(earlier.fields) > 0 && s.index(earlier.fields[0]) >= 0
	return again || earlier.Site != s.Site && len(s.Fields) > 0
}

// An event is an outcome to learn from.
type event struct {
	steps    []step
	episodes []memory.Episode
	values   []string // to keep out of the episodes
}

// state must be called with e.mu held.
func (e *Env) state(tab string) *tabState {
	if e.tabs[tab] == nil {
		if e.tabs == nil || len(e.tabs) >= maxTabs {
			e.tabs = map[string]*tabState{}
		}
		e.tabs[tab] = &tabState{entered: map[[2]string]entered{}}
	}
	return e.tabs[tab]
}

// endVisit drops what a tab entered, and so any unfinished wizard.
func (e *Env) endVisit(tab string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.tabs, tab)
}
