package forms

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// tabState is what must outlive a tab's documents.
type tabState struct {
	guard workflow.Guard // for callers who bring none

	mu      sync.Mutex
	entered entered
	// stored holds, by label, the values that the page has saved without a submit. A later write may leave them out.
	stored map[string][]string
	// acted holds the documents that were given input, and judged the requests that a verdict has covered, by Seq.
	acted, judged map[int]bool
}

// entered is what was put into a document, and not yet sent.
type entered struct {
	page     string
	document int               // the Seq of its request
	texts    []string          // as they were asked for
	days     map[string]string // the dates among them, by field
	// since and answers are the tab's last request and its answers at the first entry that has no verdict yet.
	since   int
	answers []browser.Answer
	open    bool
}

// states holds a tab's state for as long as someone holds the tab.
var states sync.Map

func stateOf(tab *browser.Tab) *tabState {
	key := weak.Make(tab)
	state, known := states.LoadOrStore(key, &tabState{stored: map[string][]string{}, acted: map[int]bool{}, judged: map[int]bool{}})
	if !known {
		runtime.AddCleanup(tab, func(key weak.Pointer[browser.Tab]) { states.Delete(key) }, key)
	}
	return state.(*tabState)
}

func (s *tabState) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

// documentOf returns the Seq of the request for the document that was shown at the end of log, or 0.
func documentOf(log []browser.Request) int {
	for _, r := range slices.Backward(log) {
		if isPage(r) {
			return r.Seq
		}
	}
	return 0
}

func isPage(r browser.Request) bool {
	shown := r.Status != 0 && r.Status != 204 && !strings.HasPrefix(r.Header.Get("Content-Disposition"), "attachment")
	return r.Type == "Document" && r.MainFrame && shown
}

func lastSeq(log []browser.Request) int {
	if len(log) == 0 {
		return 0
	}
	return log[len(log)-1].Seq
}

// enter notes texts that went into the tab's document, and returns what has been entered there. It runs under the lock.
func (s *tabState) enter(tab *browser.Tab, texts ...string) *entered {
	document := documentOf(tab.Log().Requests)
	if e := &s.entered; e.days == nil || document != 0 && e.document != document {
		s.entered = entered{page: tab.URL(), document: document, days: map[string]string{}}
	}
	s.acted[document] = true
	s.entered.texts = append(s.entered.texts[max(0, len(s.entered.texts)-maxEntries):], texts...)
	return &s.entered
}

// noteStored remembers the values that an accepted write without a form has carried, and forgets them with their document.
func (s *tabState) noteStored(submission *Submission, values []workflow.Value) {
	s.update(func() {
		if submission.Changes.NewDocument {
			clear(s.stored)
		} else if submission.Verdict == workflow.Accepted && submission.Intent.Formless {
			for _, v := range values {
				if slices.Contains(submission.Sent, v.Label) && !v.Secret {
					s.stored[v.Label] = v.Shown
				}
			}
		}
	})
}

// Opened notes that a tab's page was opened afresh on purpose. What was entered
// before is then not missed, and on loopback its submits may be repeated. A nil
// guard is the tab's own.
func Opened(tab *browser.Tab, guard *workflow.Guard) {
	state := stateOf(tab)
	state.update(func() {
		state.entered = entered{}
		clear(state.stored)
	})
	if guard == nil {
		guard = &state.guard
	}
	guard.Opened(tab.URL())
}

// reloaded reports whether the page was loaded again after values were entered, so that the form has lost them.
func (s *tabState) reloaded(tab *browser.Tab, form *Form) (lost bool) {
	s.update(func() {
		e, log := s.entered, tab.Log().Requests
		reloads := func(r browser.Request) bool {
			return r.Seq == documentOf(log) && r.Seq != e.document && r.Method == "GET"
		}
		if form == nil || len(form.Fields) == 0 || e.page != tab.URL() || !slices.ContainsFunc(log, reloads) {
			return
		}
		lost = len(e.texts) == 0 || slices.ContainsFunc(e.texts, func(text string) bool {
			return !slices.ContainsFunc(form.Fields, func(f Field) bool { return strings.EqualFold(strings.Join(f.Value, ""), text) })
		})
	})
	return lost
}

// typedOnly reports whether a check of the reloaded page is about something that so far has only been entered.
func (s *tabState) typedOnly(c workflow.Check) (only bool) {
	s.update(func() {
		entered := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(c.Text)) }
		only = c.Reload && len(s.entered.texts) > 0 && (c.Subject == workflow.AboutElement || slices.ContainsFunc(s.entered.texts, entered))
	})
	return only
}
