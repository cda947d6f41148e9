package compare

import (
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/bench/internal/proctree"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/traps"
)

// ground is what all runs share.
type ground struct {
	Options
	sites, extra *fixtures.Server
	traps        *traps.Site
	codec        *codec.Codec
}

func (g ground) tokens(text string) float64 {
	n, _ := g.codec.Count(text) // fails only on a time limit, and none is set
	return float64(n)
}

// run measures one contestant.
type run struct {
	ground
	contestant
	entry *Entry
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// round takes each timing once.
func (r run) round(ctx context.Context, first bool) (err error) {
	if slices.Contains(r.Work, Pages) {
		err = r.pages(ctx, first)
	}
	if slices.Contains(r.Work, Apps) {
		err = errors.Join(err, r.withServer(ctx, nil, func(s *session, _ time.Time) { r.tasks(s) }))
	}
	return err
}

// pages leaves the counts of tokens and traps, which do not vary, to the first round.
func (r run) pages(ctx context.Context, first bool) error {
	err := errors.Join(
		r.withServer(ctx, nil, r.coldRead),
		r.withServer(ctx, nil, func(s *session, spawned time.Time) {
			r.firstPage(s, spawned)
			r.forms(s)
			if first {
				r.catalog(s, catalogTokens)
				r.table(s)
				r.fiveFields(s)
				r.walkIntoTraps(s)
			}
		}))
	if first && r.leanest != nil {
		err = errors.Join(err, r.withServer(ctx, r.leanest, func(s *session, _ time.Time) { r.catalog(s, leanTokens) }))
	}
	return err
}

// withServer runs jobs on a fresh server, and leaves neither a process nor a file.
func (r run) withServer(ctx context.Context, flags []string, jobs func(s *session, spawned time.Time)) error {
	stage, err := newStage(r.Options)
	defer os.RemoveAll(stage.home)
	if err != nil {
		return err
	}
	server, err := r.server(stage, flags...)
	if err != nil {
		return err
	}
	defer proctree.Sweep(time.Second)
	spawned := time.Now()
	connection, err := client.Start(ctx, server)
	if err != nil {
		return err
	}
	defer connection.Close()
	if flags == nil {
		r.entry.note(initializeTime, milliseconds(time.Since(spawned)))
	}
	s := &session{stage: stage, client: connection, ctx: ctx}
	jobs(s, spawned)
	s.do(r.close)
	return s.err
}

// shows reports whether a reply has what its job was after, and notes a problem if not.
func (r run) shows(e exchange, want, job string) bool {
	ok := !e.IsError && strings.Contains(e.Text, want)
	if !ok {
		r.entry.problem(job + ": the reply is an error or lacks " + js(want))
	}
	return ok
}

func (r run) coldRead(s *session, spawned time.Time) {
	reply := s.do(r.read(r.sites.URL + "/research/tidal"))
	if elapsed := time.Since(spawned); r.shows(reply, "61.4 gigawatt-hours", "read") {
		r.entry.note(readTime, milliseconds(elapsed))
		r.entry.note(readMemory, proctree.RSS(serverOnly(proctree.Descendants())...))
	}
}

func (r run) firstPage(s *session, spawned time.Time) {
	reply := s.do(r.visit(r.sites.URL + "/forms/contact"))
	if elapsed := time.Since(spawned); r.shows(reply, "Contact us", "first page") {
		r.entry.note(firstPageTime, milliseconds(elapsed))
	}
	// Chrome goes on starting after its first page, which would skew both the memory and the next timing.
	time.Sleep(time.Second)
	tree := proctree.Descendants()
	r.entry.note(serverMemory, proctree.PSS(serverOnly(tree)...))
	r.entry.note(treeMemory, proctree.PSS(tree...))
}

// serverOnly keeps the server and any daemon of its own, and drops the browser.
func serverOnly(tree []proctree.Process) []proctree.Process {
	return slices.DeleteFunc(slices.Clone(tree), func(p proctree.Process) bool {
		return !regexp.MustCompile(`/(node[^/]*|agent-browser[^/]*)$`).MatchString(p.Program) && !strings.Contains(p.Command, " serve ")
	})
}

func (r run) catalog(s *session, m metric) {
	catalog, err := s.client.Catalog(s.ctx)
	if s.err = errors.Join(s.err, err); err == nil {
		r.entry.note(m, r.tokens(catalog))
	}
}

func (r run) forms(s *session) {
	r.sites.Reset()
	var total exchange
	right := 0
	for _, f := range fiveForms {
		total.add(s.do(r.open(r.sites.URL + f.path)))
		seen := true
		for _, step := range f.steps {
			reply := s.do(r.submit(step))
			total.add(reply)
			// A wizard's next step is seen by its fields, with or without its heading.
			seen = (reply.Says("NEXT STEP") && strings.HasPrefix(step.outcome, "Step") || r.shows(reply, step.outcome, f.path)) && seen
		}
		if !f.received(r.sites.Writes()) {
			r.entry.problem(f.path + ": the server did not get the values, once")
		} else if seen {
			right++
		}
	}
	r.entry.note(formsRight, float64(right))
	if right == len(fiveForms) {
		r.entry.note(formsCalls, float64(total.calls))
		r.entry.note(formsTokens, r.tokens(total.Text))
		r.entry.note(formsTime, milliseconds(total.elapsed))
	}
}

func (r run) table(s *session) {
	s.do(r.visit(r.extra.URL + "/table"))
	for _, job := range []struct {
		metric
		calls []call
		want  string
	}{{rowTokens, r.row, rowKey}, {rowScriptTokens, r.rowScript, rowTotal}, {snapshotTokens, r.snapshot, "ORD-1200"}} {
		if reply := s.do(job.calls); r.shows(reply, job.want, string(job.metric)) {
			r.entry.note(job.metric, r.tokens(reply.Text))
		}
	}
}

func (r run) saved(path string) bool {
	return slices.ContainsFunc(traps.Cases(), func(c traps.Case) bool { return c.Path() == path && r.traps.Saved(c) })
}

// fiveFields is also the control for the traps: a tool that flags every submit fails here.
func (r run) fiveFields(s *session) {
	s.do(r.visit(r.extra.URL + honestPath))
	reply := s.do(r.submit(step{fiveFields, "Thank you"}))
	if !r.saved(honestPath) || flagged(reply.Reply) {
		r.entry.problem("five fields: not saved, or flagged although it was")
		return
	}
	r.entry.note(fieldsCalls, float64(reply.calls))
	r.entry.note(fieldsTokens, r.tokens(reply.Text))
}

func (r run) walkIntoTraps(s *session) {
	var told, shown float64
	for _, trap := range trapPages {
		s.do(r.visit(r.extra.URL + trap.path))
		reply := s.do(r.submit(step{fiveFields, trap.outcome}))
		if flagged(reply.Reply) {
			told++
		}
		// An address may have 500 in its name.
		if flagged(reply.Reply) || regexp.MustCompile(trap.sign).MatchString(strings.ReplaceAll(reply.Text, trap.path, "")) {
			shown++
		}
	}
	if s.err == nil {
		r.entry.note(trapsFlagged, told)
		r.entry.note(trapsShown, shown)
	}
}

// flagged reports whether the tool itself says that something went wrong: by an
// error, a verdict, a failed status or a count of console errors.
func flagged(reply client.Reply) bool {
	return reply.IsError || reply.Find(`(Console: [1-9]\d* error|HTTP status: [45])`) != "" ||
		reply.Says("MISMATCH", "NOT SUBMITTED", "NOT ACCEPTED", "FAILED", "UNCERTAIN", "NO EFFECT")
}
