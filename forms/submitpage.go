package forms

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// sight is the answer of submitLook in page/submitlook.js, over the frames that matter.
type sight struct {
	Visible       bool
	Notices, Gone []drawn
	Buttons       []Button
	Asks, Stepper bool
	Busy, Dialogs int
	Topic         *topic
	Change        string // what became of the topic: see submitTopicChange in page/submittopic.js
	Boxes         []bool
	Wall          bool
	ValuesAt      int64 // in Unix milliseconds
	Links         []workflow.Link
	Inputs        []string // the types of the fields that take text

	unseen    bool // a frame could not be read
	addresses []string
}

type drawn struct {
	Text          string
	Mark          workflow.Mark
	Near, Redrawn bool
}

// topic is SubmitTopicSign of page/submittopic.js.
type topic struct {
	Name  string   `json:"name"`
	State string   `json:"state"`
	Lines []string `json:"lines"`
	// Selection are the lines of the ticked row, for a control that stands in none.
	Selection []string `json:"selection"`
}

// add takes in the sight of one more frame.
func (s *sight) add(one *sight, address string) {
	if one.Change != "" {
		s.Boxes = one.Boxes
	}
	s.Topic, s.Change = cmp.Or(s.Topic, one.Topic), cmp.Or(s.Change, one.Change)
	s.Wall, s.Asks, s.Stepper = s.Wall || one.Wall, s.Asks || one.Asks, s.Stepper || one.Stepper
	s.Dialogs, s.Busy, s.ValuesAt = s.Dialogs+one.Dialogs, s.Busy+one.Busy, max(s.ValuesAt, one.ValuesAt)
	s.Links, s.Inputs, s.Buttons = append(s.Links, one.Links...), append(s.Inputs, one.Inputs...), append(s.Buttons, one.Buttons...)
	s.Notices, s.Gone = append(s.Notices, one.Notices...), append(s.Gone, one.Gone...)
	if one.Visible {
		s.addresses = append(s.addresses, address)
	}
}

// look reads the main frame, the form's frame, and the frames that show one of
// the given addresses. Other frames are advertisements, for all we know.
func (w *witness) look(ctx context.Context, tab *browser.Tab, begin bool, addresses []string) (sight, error) {
	typed := []string{}
	for _, v := range w.intent.Attempt.Values {
		if v.Kind == workflow.Typed && len(v.Shown) == 1 && !v.Secret {
			typed = append(typed, v.Shown[0])
		}
	}
	var all sight
	for _, frame := range tab.Frames() {
		if frame != tab.Main() && frame != w.intent.frame && !slices.Contains(addresses, frame.URL()) {
			continue
		}
		asked := map[string]any{"begin": begin, "typed": typed, "form": "", "account": w.account != nil}
		if own := frame == w.intent.frame; own && begin && w.control != nil {
			asked["form"], asked["control"] = w.intent.Attempt.Form, w.control
		} else if own {
			asked["form"], asked["topic"] = w.intent.Attempt.Form, w.before.Topic
		}
		var one sight
		err := frame.Call(ctx, js.submitLook(asked), &one)
		if err != nil && (frame == tab.Main() || !gone(err)) {
			return all, err
		}
		all.unseen = all.unseen || err != nil
		all.add(&one, frame.URL())
	}
	return all, nil
}

// testify fills in what the page shows now, and returns the addresses of the
// documents that were read.
func (w *witness) testify(ctx context.Context, tab *browser.Tab, changes *browser.Changes, requests []browser.Request, o *workflow.Observation, s *Submission) ([]string, error) {
	after, err := Inspect(ctx, tab)
	if err != nil {
		return nil, err
	}
	var answers []string
	for _, r := range requests {
		if r.Type == "Document" && (r.Method != "GET" || o.Action != "" && strings.HasPrefix(r.URL, o.Action)) {
			answers = append(answers, r.FinalURL)
		}
	}
	now, err := w.look(ctx, tab, false, answers)
	if err != nil {
		return nil, err
	}
	page := &o.Page
	page.URL, page.NewDocument = tab.URL(), changes.NewDocument || tab != w.tab
	if frame := w.intent.frame; frame != tab.Main() && !page.NewDocument {
		page.URL, page.NewDocument = frame.URL(), slices.Contains(answers, frame.URL())
	}
	if strings.HasPrefix(page.URL, "chrome-error:") || slices.ContainsFunc(changes.Navigations, func(n browser.Navigation) bool { return n.MainFrame && n.Err != nil }) {
		return nil, nil // Chrome's own error page is no witness
	}
	page.Asks, page.Stepper, page.Busy = now.Asks && !w.before.Asks, now.Stepper, now.Busy > w.before.Busy && !page.NewDocument
	page.Unseen, page.Challenge, page.Notices = now.unseen, now.Wall, w.notices(&now, page.NewDocument)
	page.Early, page.Subject = drawnEarly(now.ValuesAt, requests), w.subject(&now, page)
	page.Lost, page.Dialog = countOld(page.Notices) < len(w.before.Notices), now.Dialogs > w.before.Dialogs && !page.NewDocument && !w.blind
	if w.intent.Formless {
		w.testifyFormless(after, &now, o)
		return now.addresses, nil
	}

	again := w.sameForm(after, page.NewDocument)
	if again != nil {
		w.readAgain(again, o)
	}
	for _, b := range now.Buttons {
		if !slices.ContainsFunc(w.before.Buttons, func(old Button) bool { return old.Name == b.Name }) && b.Name != "" {
			s.Buttons, page.Buttons = append(s.Buttons, b), append(page.Buttons, b.Name)
		}
	}
	w.findNext(after, again, page, s)
	o.Account, err = w.testifyAccount(ctx, tab, after, &now)
	return now.addresses, err
}

// drawnEarly reports whether the page last drew the values before any of its writes had an answer.
func drawnEarly(at int64, requests []browser.Request) bool {
	answered := func(r browser.Request) bool { return isWrite(r) && r.Caused && !r.Answered.IsZero() }
	return at > 0 && slices.ContainsFunc(requests, answered) && !slices.ContainsFunc(requests, func(r browser.Request) bool {
		return answered(r) && !r.Answered.After(time.UnixMilli(at+1))
	})
}

// subject says what became of the control's record. One that went with the whole page has not left.
func (w *witness) subject(now *sight, page *workflow.Page) workflow.Topic {
	was := w.before.Topic
	if was == nil {
		return workflow.Topic{}
	}
	lines := slices.Concat(was.Lines, was.Selection)
	if now.Change == "true" || now.Change == "false" {
		return workflow.Topic{Name: was.Name, Lines: lines, Ticked: now.Change, Boxes: now.Boxes}
	}
	samePage := workflow.SamePage(page.URL, page.From) && countOld(page.Notices)*2 >= len(w.before.Notices)-len(lines)-len(w.before.Buttons)
	return workflow.Topic{Name: was.Name, Lines: lines, Changed: now.Change != "" && samePage, Flipped: now.Change == "flipped"}
}

func countOld(notices []workflow.Notice) (count int) {
	for _, n := range notices {
		if n.Old {
			count++
		}
	}
	return count
}

// testifyFormless gives an action without a form the values that the caller has entered anywhere on the page.
func (w *witness) testifyFormless(after []Form, now *sight, o *workflow.Observation) {
	for i := range after {
		for _, v := range w.valuesOf(&after[i]) {
			if v.Verified {
				v.Optional, v.Present, v.After = true, true, v.Shown
				o.Values = append(o.Values, v)
			}
		}
		o.Page.SignIn = o.Page.SignIn || signsIn(&after[i]) && !slices.Contains(w.before.Inputs, "password")
	}
	// An inline editor, or the dialog in which a value was entered, may be gone by now.
	var texts []string
	w.state.update(func() { texts = slices.Clone(w.state.entered.texts) })
	for _, text := range texts[max(0, len(texts)-20):] {
		if !slices.ContainsFunc(o.Values, func(v workflow.Value) bool { return slices.Contains(v.Shown, text) }) {
			o.Values = append(o.Values, workflow.Value{Label: "the text", Shown: []string{text}, Verified: true, Optional: true, Secret: slices.Contains(w.before.Inputs, "password")})
		}
	}
	if !o.Page.NewDocument && w.before.Visible {
		o.Page.NewFields = max(0, len(now.Inputs)-len(w.before.Inputs))
	}
}

// notices sets each text against what the page showed before.
func (w *witness) notices(now *sight, newDocument bool) []workflow.Notice {
	before, errors := map[string]int{}, map[string]bool{}
	for _, d := range w.before.Notices {
		before[d.Text]++
		errors[d.Text] = errors[d.Text] || d.Mark == workflow.MarkError
	}
	var notices []workflow.Notice
	for _, d := range now.Notices {
		before[d.Text]--
		// A hint that has turned into an error is news.
		stood := before[d.Text] >= 0 && (errors[d.Text] || d.Mark != workflow.MarkError)
		old := stood || w.blind && !newDocument
		notices = append(notices, workflow.Notice{Text: d.Text, Mark: d.Mark, Near: d.Near, Old: old, Redrawn: d.Redrawn || newDocument})
	}
	for _, d := range now.Gone {
		if _, old := errors[d.Text]; !old {
			notices = append(notices, workflow.Notice{Text: d.Text, Mark: d.Mark, Gone: true})
		}
	}
	return notices
}
