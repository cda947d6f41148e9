package suite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/workflow"
)

func (t *Test) broken() bool { return t.Failure != nil && t.Failure.Broken }

// Status is PASS, FAIL, or ERROR for a test that could not be run.
func (t *Test) Status() string {
	switch {
	case t.Passed():
		return "PASS"
	case t.broken():
		return "ERROR"
	}
	return "FAIL"
}

// Notable reports whether the test has anything for a report to show.
func (t *Test) Notable() bool {
	return !t.Passed() && len(t.Steps) > 0 || slices.ContainsFunc(t.Faults, func(f mcpserver.FaultFinding) bool {
		return f.Conduct == workflow.Silent || f.Conduct == workflow.Unclear || len(f.Lost) > 0
	})
}

// A Group is the faults of one write to which the page reacted alike.
type Group struct {
	mcpserver.FaultFinding
	// Saw words the reaction.
	Saw string

	faults []string
}

// Under lists the faults.
func (g Group) Under() string { return strings.Join(g.faults, ", ") }

// Telling reports whether the group's picture shows something that needs mending.
func (g Group) Telling() bool { return g.Conduct != workflow.Tells || len(g.Lost) > 0 }

// Groups returns the findings, with those that differ only in their fault made one.
func (t *Test) Groups() (groups []Group) {
	for _, f := range t.Faults {
		g := Group{f, saw(f), []string{f.Fault}}
		if at := slices.IndexFunc(groups, func(old Group) bool {
			return old.Line == g.Line && old.Request == g.Request && old.Saw == g.Saw && !slices.Contains(old.faults, f.Fault)
		}); at >= 0 {
			groups[at].faults = append(groups[at].faults, f.Fault)
		} else {
			groups = append(groups, g)
		}
	}
	return groups
}

func saw(f mcpserver.FaultFinding) string {
	text := f.Note
	switch {
	case f.Conduct == workflow.Silent:
		text = "the page says nothing"
	case f.Conduct == workflow.Unclear:
		text = fmt.Sprintf("the page shows %.160q, whether the write fails or not. If that means success, say so with expect=", f.Quote)
	case f.Conduct == workflow.Lies:
		text = fmt.Sprintf("the page shows %.160q, as if it had worked", f.Quote)
	case text == "":
		text = fmt.Sprintf("the page says %.160q", f.Quote)
	}
	if len(f.Lost) > 0 {
		quoted := make([]string, len(f.Lost))
		for i, field := range f.Lost {
			quoted[i] = strconv.Quote(field)
		}
		text += "; input lost: " + strings.Join(quoted, ", ")
	}
	return text
}

// Details says what was printed, what the faults showed and why the test failed, in whole lines.
func (t *Test) Details() string {
	var out strings.Builder
	out.WriteString(t.Output)
	for _, g := range t.Groups() {
		fmt.Fprintf(&out, "%s %s:%d: %s under %s: %s\n", g.Conduct, t.Path, g.Line, g.Request, g.Under(), g.Saw)
	}
	for _, s := range t.Steps {
		if s.Unproved {
			fmt.Fprintf(&out, "UNPROVED %s:%d: it asserts only UNCERTAIN, which a lost write gives too. Add an expect.\n", t.Path, s.Line)
		}
	}
	if f := t.Failure; f != nil {
		if out.WriteString(t.Path); f.Line > 0 {
			fmt.Fprintf(&out, ":%d", f.Line)
		}
		if out.WriteString(": "); f.Expected != "" {
			fmt.Fprintf(&out, "expected %s, and got:\n  ", f.Expected)
		}
		out.WriteString(strings.ReplaceAll(f.Happened, "\n", "\n  ") + "\n")
	}
	// A page's text must not drive the terminal.
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, out.String())
}
