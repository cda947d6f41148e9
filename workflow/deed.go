package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
)

// showsDeed is gained for a write that has no values.
func (r *rereading) showsDeed() bool {
	if r == nil || r.t.valued() {
		return false
	}
	// A page that was loaded anew has the control as the server has it.
	page := r.t.Page
	redrawn := page.NewDocument && r.source.Fresh && SamePage(r.source.URL, page.URL)
	if redrawn && page.Subject.Flipped {
		return true
	}
	changed, gone := redrawn && page.Subject.Changed || r.turnedTheBox(), r.lostSubject() || r.lostRecord()
	return r.trusted() && (changed || gone || r.gainedAnyOf(r.t.implied()))
}

// turnedTheBox reports whether the server now draws the boxes as the page has them. Failing that,
// its switches must stand as they did, but for one that went the way of the checkbox.
func (r *rereading) turnedTheBox() bool {
	subject, before, now := r.t.Page.Subject, r.before.switches(), r.now.switches()
	switch {
	case subject.Ticked == "" || !r.source.Known:
		return false
	case slices.Equal(r.now.boxes, subject.Boxes) && !slices.Equal(r.now.boxes, r.before.boxes):
		return true
	case len(before) != len(now) || len(r.since) > 0:
		return false
	}
	var turned []string
	for i := range now {
		if now[i] != before[i] {
			turned = append(turned, now[i])
		}
	}
	return len(turned) == 1 && turned[0] == subject.Ticked
}

// lostRecord reports whether the list above the address of a DELETE had its record, and lacks it now.
func (r *rereading) lostRecord() bool {
	c := r.t.decisive()
	path := segments(c.URL)
	isItsList := r.source.Known && slices.Equal(segments(r.source.URL), path[:len(path)-1])
	deletedBefore := slices.ContainsFunc(r.since, func(earlier *call) bool { return earlier.Method == c.Method && earlier.URL == c.URL })
	lost := isItsList && c.addresses(r.before.data.params) && !c.addresses(r.now.data.params)
	return r.t.deletes() && lost && !deletedBefore
}

// gainedAnyOf is gained for the values of a write that no form describes. Of its
// answer, a new revision counts too.
func (r *rereading) gainedAnyOf(sent []wire.Param) bool {
	for _, p := range wire.Params("", r.t.decisive().Body) {
		if slices.Contains([]string{"rev", "revision", "version", "id"}, lastKey(p.Name)) && distinctive(p.Value) {
			sent = append(sent, p)
		}
	}
	const most = 500
	return r.source.Known && slices.ContainsFunc(sent[max(0, len(sent)-most):], func(p wire.Param) bool {
		count := func(h holding) int {
			return len(slices.DeleteFunc(slices.Clone(h.data.byText[tidy(p.Value)]), func(key string) bool { return key != lastKey(p.Name) }))
		}
		earlier := slices.ContainsFunc(r.since, func(c *call) bool { return slices.Contains(c.sent.byKey[lastKey(p.Name)], p.Value) })
		worded := strings.Contains(strings.TrimSpace(p.Value), " ") && distinctive(p.Value) && len(p.Value) < maxNotice
		drawn := worded && (r.replaced(p.Value) || r.now.count(p.Value) > r.before.count(p.Value))
		return (drawn || count(r.now) > count(r.before)) && !earlier
	})
}

// lostSubject reports whether the control, or the whole of its record, has gone from the server's answer.
func (r *rereading) lostSubject() bool {
	if !r.source.Known || r.now.asks && !r.before.asks { // that is a sign-in page
		return false
	}
	subject := r.t.Page.Subject
	known := slices.DeleteFunc(slices.Clone(subject.Lines), func(line string) bool { return r.before.count(line) == 0 })
	stayed := slices.ContainsFunc(known, func(line string) bool { return r.now.count(line) >= r.before.count(line) })
	named := slices.ContainsFunc(known, func(line string) bool { return distinctive(line) && r.now.count(line) == 0 })
	// After other writes, one "Delete" fewer may be another row's.
	flipped := len(r.since) == 0 && distinctive(subject.Name) && r.now.count(subject.Name) < r.before.count(subject.Name)
	return named && !stayed || flipped && len(r.now.lines)*2 >= len(r.before.lines)
}

// subjectLeft recognises a record's own address that is gone after a removal, and a sign-in page that now sends its visitor on.
func (t *trial) subjectLeft(s *Source) bool {
	if !s.Known || s.Again == nil {
		return false
	}
	if t.Account != nil {
		return s.Again.Status/100 == 3 && wire.ReadDocument(s.Before).Password
	}
	removes := t.deletes() || Assess(Control{Name: t.Button}) == Deletion || deletesByAddress(t.decisive().URL)
	// A page that asked "Delete it?" has nothing left to ask about.
	moot := s.Again.Status/100 == 3 && t.postsBackTo(s) && !t.page.uneasy
	return removes && (moot || s.Again.Status == 404 || s.Again.Status == 410)
}
