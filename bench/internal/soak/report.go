package soak

import (
	"errors"
	"fmt"
	"strings"

	"github.com/readback-mcp/readback/fixtures"
)

// Sample is the server's size after so many calls.
type Sample struct {
	Calls                int
	ServerMB, TreeMB     float64
	OpenFiles, Processes int
}

// Report is what a soak found.
type Report struct {
	Right, Kills int
	// Interrupted counts the calls that failed, and said so, because Chrome was killed.
	Interrupted int
	// Wrong lists replies that contradict the truth, and Unexplained those that failed with no kill to blame.
	Wrong, Unexplained []string
	// Hangs lists calls that got no reply, and Left what outlived the server.
	Hangs, Left []string
	Samples     []Sample
}

func (r *Report) add(a answered, posts []fixtures.Request) {
	switch a.grade(posts) {
	case right:
		r.Right++
	case interrupted:
		r.Interrupted++
	case unexplained:
		r.Unexplained = append(r.Unexplained, a.String())
	case wrong:
		r.Wrong = append(r.Wrong, fmt.Sprintf("the site got %d posts, and %s", len(posts), a))
	}
}

// Err is nil if there was no wrong verdict, unexplained failure, hang or leftover. It does not judge memory.
func (r *Report) Err() error {
	if len(r.Wrong)+len(r.Unexplained)+len(r.Hangs)+len(r.Left) > 0 {
		return errors.New("the soak found faults")
	}
	return nil
}

// Markdown returns the counts, the samples, and the first ten faults of each kind.
func (r *Report) Markdown() string {
	out := &strings.Builder{}
	out.WriteString("| kills of Chrome | right replies | interrupted by a kill | wrong verdicts | unexplained failures | hangs | left behind |\n|--:|--:|--:|--:|--:|--:|--:|\n")
	fmt.Fprintf(out, "| %d | %d | %d | %d | %d | %d | %d |\n", r.Kills, r.Right, r.Interrupted, len(r.Wrong), len(r.Unexplained), len(r.Hangs), len(r.Left))
	out.WriteString("\n| calls | server, MB PSS | whole tree, MB PSS | server's open files | processes |\n|--:|--:|--:|--:|--:|\n")
	for _, s := range r.Samples {
		fmt.Fprintf(out, "| %d | %.0f | %.0f | %d | %d |\n", s.Calls, s.ServerMB, s.TreeMB, s.OpenFiles, s.Processes)
	}
	out.WriteString("\n")
	list := func(kind string, faults []string) {
		for _, fault := range faults[:min(len(faults), 10)] {
			fmt.Fprintf(out, "- %s: %s\n", kind, fault)
		}
	}
	list("wrong", r.Wrong)
	list("unexplained", r.Unexplained)
	list("hang", r.Hangs)
	list("left behind", r.Left)
	return out.String()
}
