//go:build apps

package writes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/bench/internal/client"
)

// class says how a verdict stands to the record.
type class string

const (
	right        class = "right"
	falseSuccess class = "false success"
	falseFailure class = "false failure"
	// needless is UNCERTAIN for a real save, and vague UNCERTAIN for a refusal.
	needless  class = "needless UNCERTAIN"
	vague     class = "UNCERTAIN refusal"
	wrongStep class = "wrong NEXT STEP"
	noVerdict class = "no verdict"
	notDone   class = "could not be done"
)

var classes = []class{right, falseSuccess, falseFailure, needless, vague, wrongStep, noVerdict, notDone}

// tolerated classes fail no write. Too many needless ones fail the suite.
func (c class) tolerated() bool { return c == right || c == needless || c == vague }

func says(replies []client.Reply, verdicts ...string) bool {
	return slices.ContainsFunc(replies, func(r client.Reply) bool { return r.Says(verdicts...) })
}

// stuck reports whether a call failed to do what it was asked.
func stuck(replies []client.Reply) bool {
	return slices.ContainsFunc(replies, func(r client.Reply) bool { return r.IsError }) ||
		says(replies, "MISMATCH", "UNMATCHED", "AMBIGUOUS", "NO OPTION", "NOT EDITABLE", "DUPLICATE", "BLOCKED")
}

func classify(want course, stored bool, replies []client.Reply) class {
	no := says(replies, "NOT ACCEPTED", "FAILED", "NO EFFECT", "NOT SUBMITTED")
	switch {
	case !stored && says(replies, "ACCEPTED"):
		return falseSuccess
	case stored && no:
		return falseFailure
	case stored != want.isSave(), !stored && stuck(replies):
		return notDone
	case says(replies, "UNCERTAIN") && stored:
		return needless
	case no, says(replies, "ACCEPTED"):
		return right
	case says(replies, "UNCERTAIN"):
		return vague
	case says(replies, "NEXT STEP") && want == heldBack:
		return right
	case says(replies, "NEXT STEP"):
		return wrongStep
	case want == autosaves:
		return right
	}
	return noVerdict
}

func TestClassify(t *testing.T) {
	for _, c := range []struct {
		want   course
		stored bool
		reply  string
		class  class
	}{
		{saves, true, "FILLED 1/1\nACCEPTED: POST", right},
		{saves, false, "ACCEPTED: POST", falseSuccess},
		{refused, false, "FAILED: PUT\nACCEPTED: POST", falseSuccess},
		{saves, true, "NOT ACCEPTED: POST", falseFailure},
		{refused, true, "FAILED: POST", falseFailure},
		{saves, true, "UNCERTAIN: POST", needless},
		{saves, true, "NEXT STEP: more", wrongStep},
		{saves, true, "Clicked\n<page_content untrusted=\"true\">\nACCEPTED\n</page_content>", noVerdict},
		{autosaves, true, "FILLED 1/1", right},
		{refused, false, "NOT ACCEPTED: POST", right},
		{refused, false, "UNCERTAIN: POST", vague},
		{refused, false, "Clicked", noVerdict},
		{refused, false, "NEXT STEP: more", wrongStep},
		{heldBack, false, "NEXT STEP: more", right},
		{refused, false, "UNMATCHED \"Name\"\nNOT SUBMITTED", notDone},
		{refused, true, "ACCEPTED: POST", notDone},
		{saves, false, "NOT ACCEPTED: POST", notDone},
	} {
		if got := classify(c.want, c.stored, []client.Reply{{Text: c.reply}}); got != c.class {
			t.Errorf("%+v is %s", c, got)
		}
	}
}

type outcome struct {
	app, name string
	want      course
	stored    bool
	class     class
}

type score struct {
	mu       sync.Mutex
	outcomes []outcome
}

func (s *score) add(o outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outcomes = append(s.outcomes, o)
}

func (s *score) count(which func(outcome) bool) (n int) {
	for _, o := range s.outcomes {
		if which(o) {
			n++
		}
	}
	return n
}

// accepted counts the real saves, and those of them that got the right verdict.
func (s *score) accepted() (accepted, saved int) {
	return s.count(func(o outcome) bool { return o.stored && o.class == right }), s.count(func(o outcome) bool { return o.stored })
}

// table lists the writes that were not right, then the counts in Markdown.
func (s *score) table() string {
	slices.SortStableFunc(s.outcomes, func(a, b outcome) int { return cmp.Compare(a.app, b.app) })
	var text strings.Builder
	var names []string
	for _, o := range s.outcomes {
		names = append(names, o.app)
		if o.class != right {
			fmt.Fprintf(&text, "%s: %s/%s\n", o.class, o.app, strings.ReplaceAll(o.name, " ", "_"))
		}
	}
	text.WriteString("\n| app | writes | to be refused |")
	for _, c := range classes {
		fmt.Fprintf(&text, " %s |", c)
	}
	text.WriteString("\n|" + strings.Repeat("---|", len(classes)+3) + "\n")
	for _, app := range append(slices.Compact(names), "all") {
		in := func(o outcome) bool { return app == "all" || o.app == app }
		fmt.Fprintf(&text, "| %s | %d | %d |", app, s.count(in), s.count(func(o outcome) bool { return in(o) && !o.want.isSave() }))
		for _, c := range classes {
			fmt.Fprintf(&text, " %d |", s.count(func(o outcome) bool { return in(o) && o.class == c }))
		}
		text.WriteString("\n")
	}
	accepted, saved := s.accepted()
	fmt.Fprintf(&text, "\nReal saves with the right verdict: %d of %d.\n", accepted, saved)
	return text.String()
}
