package workflow

import (
	"slices"
	"time"
)

// Task is a goal with the checks that would show it reached. It is not safe
// for concurrent use.
type Task struct {
	Goal    string
	Checks  []Check
	Started time.Time

	page    string // where it was started
	already []bool
	submits []TaskSubmit
}

// TaskSubmit is the last submit of one form during a task.
type TaskSubmit struct {
	Form    string  `json:"form"`
	Verdict Verdict `json:"verdict"`
	Receipt string  `json:"receipt,omitempty"`
}

// TaskReport is the verdict on a task, with its evidence.
type TaskReport struct {
	Verdict Verdict `json:"verdict,omitempty"`
	// Reason is in this package's own words.
	Reason   string       `json:"reason,omitempty"`
	Findings []Finding    `json:"findings"`
	Submits  []TaskSubmit `json:"submits,omitempty"`
}

// NewTask starts a task on a page. already says which of the checks hold there.
func NewTask(goal string, checks []Check, page string, already []bool, now time.Time) *Task {
	return &Task{Goal: goal, Checks: checks, Started: now, page: page, already: already}
}

// Submitted notes a submit. It replaces an earlier one of the same form, so a
// refusal that was put right does not count against the task. Nor does a form
// that was held back, once anything is sent.
func (t *Task) Submitted(form string, j Judgement) {
	t.submits = slices.DeleteFunc(t.submits, func(s TaskSubmit) bool { return s.Form == form || s.Verdict == NotSubmitted })
	t.submits = append(t.submits, TaskSubmit{form, j.Verdict, j.Receipt})
}

// Judge gives the verdict from one finding for each check, in their order, made on the given page.
func (t *Task) Judge(findings []Finding, page string) TaskReport {
	report := TaskReport{Findings: slices.Clone(findings), Submits: slices.Clone(t.submits)}
	elsewhere, proved, lasting := !SamePage(page, t.page), false, false
	for i, c := range t.Checks[:min(len(t.Checks), len(findings))] {
		f := &report.Findings[i]
		f.Already = f.Holds && t.already[i]
		// Any other page lacks what this one had, and some page has almost anything.
		byMoving := c.Not && c.Subject != AboutURL || c.Reload && len(t.submits) == 0
		if turned := f.Holds && !f.Already && !c.OfEvents(); turned && elsewhere && byMoving {
			*f = Finding{Check: c.Source, Unread: true, Actual: "this is not the page on which the task began: " + t.page}
		}
		// That nothing went wrong is no sign that anything was done.
		proves := f.Holds && !f.Already && (!c.OfEvents() || !c.Not)
		proved, lasting = proved || proves, lasting || proves && c.Reload
	}
	ended := func(verdicts ...Verdict) bool {
		return slices.ContainsFunc(t.submits, func(s TaskSubmit) bool { return slices.Contains(verdicts, s.Verdict) })
	}
	switch checked := JudgeChecks(report.Findings); {
	case checked == NotAsExpected, len(findings) < len(t.Checks):
		report.Verdict, report.Reason = NotVerified, "a check does not hold"
	case ended(Failed, NotAccepted, NotSubmitted, NoEffect, NeedsConfirmation) && (!lasting || elsewhere):
		report.Verdict, report.Reason = NotVerified, "a submit did not go through"
	case slices.ContainsFunc(report.Findings, func(f Finding) bool { return f.Unread }):
		report.Verdict, report.Reason = Uncertain, "a check could not be made"
	case !lasting && ended(Uncertain):
		report.Verdict, report.Reason = Uncertain, "a submit's outcome is not known"
	case !proved:
		report.Verdict, report.Reason = Uncertain, "no check shows that anything was done"
	default:
		report.Verdict = Verified
	}
	return report
}
