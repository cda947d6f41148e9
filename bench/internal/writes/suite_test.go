//go:build apps

// Package writes makes writes in real apps through the readback binary, by
// labels alone, and holds each verdict against the app's own record.
//
//	go test -tags apps ./bench/internal/writes -v -run 'TestApps/gitea/edit_conflict'
//
// $READBACK_BINARY names another binary than bin/readback.
package writes

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/fixtures/apps"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

// suite is the writes of one app. None depends on another.
type suite struct {
	app    string
	signIn steps
	writes []write
}

// write is one row. Its last step makes the write, and the others lead there.
type write struct {
	name   string
	want   course
	stored probe
	steps  steps
}

// course is what a write is set up to come to.
type course int

const (
	saves course = iota
	// autosaves is a save that may end between calls, and then needs no verdict.
	autosaves
	refused
	// heldBack is a refusal that offers a way on, so NEXT STEP is true too.
	heldBack
)

func (c course) isSave() bool { return c == saves || c == autosaves }

var suites = []suite{gitea, wagtail, mediawiki, nodered, kinto, fava}

// floor is the least percentage of real saves that must be ACCEPTED.
const floor = 95

func TestApps(t *testing.T) {
	var total score
	t.Cleanup(func() {
		fmt.Print(total.table())
		if accepted, saved := total.accepted(); accepted*100 < saved*floor {
			t.Errorf("%d of %d real saves were ACCEPTED, which is under %d%%", accepted, saved, floor)
		}
	})
	for _, s := range suites {
		t.Run(s.app, func(t *testing.T) {
			t.Parallel()
			user := arrive(t, s.app)
			for _, w := range s.writes {
				t.Run(w.name, func(t *testing.T) {
					result := outcome{app: s.app, name: w.name, want: w.want, class: notDone}
					defer func() { total.add(result) }()
					user.attempt(t, s.signIn, w, &result)
				})
			}
		})
	}
}

// agent is a Readback session on one copy of an app.
type agent struct {
	app      *apps.App
	session  *client.Client
	signedIn bool

	// Of the write under way:
	t       *testing.T
	since   int // the number of exchanges before it
	replies []client.Reply
}

func arrive(t *testing.T, name string) *agent {
	app, err := apps.Start(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(app.Close)
	binary := cmp.Or(os.Getenv("READBACK_BINARY"), filepath.Join(testkit.Root(t), "bin", "readback"))
	server, err := client.Readback(binary, t.TempDir(), "--upload-dir", uploads(t))
	if err != nil {
		t.Fatal(err)
	}
	server.Stderr = os.Stderr
	session, err := client.Start(t.Context(), server)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return &agent{app: app, session: session}
}

// attempt plays a write. One that cannot be done ends the test before the result is set.
func (a *agent) attempt(t *testing.T, signIn steps, w write, result *outcome) {
	a.t, a.since = t, len(a.app.Exchanges())
	defer a.explain()
	if err := a.app.Up(); err != nil {
		t.Fatal(err)
	}
	if !a.signedIn {
		a.lead(signIn)
		a.signedIn, a.since = true, len(a.app.Exchanges())
	}
	if w.stored(a) {
		t.Fatal("the record has this write before it is made")
	}
	last := len(w.steps) - 1
	for _, step := range w.steps[:last] {
		a.lead(steps{step})
		if a.said("ACCEPTED") && len(a.written()) == 0 {
			result.class = falseSuccess
			t.Fatal("false success: a step that sent nothing was ACCEPTED")
		}
	}
	a.replies = nil
	w.steps[last](a)
	result.stored = a.awaitRecord(w)
	result.class = classify(w.want, result.stored, a.replies)
	t.Logf("%s: the record has it: %t", result.class, result.stored)
	if !result.class.tolerated() {
		t.Fail()
	}
}

// lead takes steps that must work.
func (a *agent) lead(steps steps) {
	for _, step := range steps {
		a.replies = nil
		step(a)
		if stuck(a.replies) {
			a.t.Fatal("could not be done: a step before the write failed")
		}
	}
}

func (a *agent) said(verdicts ...string) bool { return says(a.replies, verdicts...) }

// awaitRecord gives a save time to reach the record, in case the reply came before it.
func (a *agent) awaitRecord(w write) bool {
	deadline := time.Now().Add(10 * time.Second)
	for !w.stored(a) {
		if !w.want.isSave() || stuck(a.replies) || time.Now().After(deadline) {
			return false
		}
		time.Sleep(200 * time.Millisecond)
	}
	return true
}

// written returns the requests of this write that could have changed something.
func (a *agent) written() []apps.Exchange {
	var writes []apps.Exchange
	for _, exchange := range a.app.Exchanges()[a.since:] {
		if exchange.Method != http.MethodGet && exchange.Method != http.MethodHead {
			writes = append(writes, exchange)
		}
	}
	return writes
}

// explain logs the wire and, after a failure, the page.
func (a *agent) explain() {
	var wire strings.Builder
	for _, exchange := range a.written() {
		fmt.Fprintln(&wire, exchange)
	}
	a.t.Logf("on the wire:\n%s", &wire)
	if a.t.Failed() {
		a.call("snapshot", client.Args{})
	}
}
