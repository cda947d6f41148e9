//go:build unix

package tabs_test

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// tripwire sets off a fault at the nth protocol call from the time it is armed.
type tripwire struct {
	mu    sync.Mutex
	left  int
	fault func() error
}

func (w *tripwire) arm(n int, fault func() error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.left, w.fault = n, fault
}

// disarm reports whether the fault was set off.
func (w *tripwire) disarm() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	tripped := w.left == 0
	w.left = 0
	return tripped
}

func (w *tripwire) intercept(context.Context, string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.left == 0 {
		return nil
	}
	if w.left--; w.left > 0 {
		return nil
	}
	return w.fault()
}

// kindOfCall is a call, and what its reply must hold unless it is an error.
type kindOfCall struct {
	tool   string
	args   args
	truth  string
	writes int
}

var kindsOfCall = []kindOfCall{
	{"navigate", args{"url": "/other"}, "Other page", 0},
	{"click", args{"target": "Like"}, "Saved", 1},
	{"type", args{"target": "Name", "text": "Ada"}, "+ Hello Ada", 0},
	{"press", args{"target": "Like", "key": "Enter"}, "Saved", 1},
	{"eval", args{"expression": "({n: 6 * 7})"}, "42", 0},
	{"snapshot", nil, `button "Like"`, 0},
	{"look", nil, "Like", 0},
	{"form_fill", args{"values": args{"City": "Oslo"}, "submit": true}, "\nACCEPTED", 1},
	{"tabs", args{"open": "about:blank"}, "about:blank", 0},
}

type rig struct {
	*session
	wire   *tripwire
	server *fixtures.Server
}

func newRig(t *testing.T) rig {
	t.Parallel()
	wire := new(tripwire)
	return rig{newSession(t, tabs.Options{Launch: cdp.Options{Intercept: wire.intercept}}), wire, testkit.Serve(t, testkit.Pages(map[string]string{
		"/other": `<h1>Other page</h1>`, "/like": ``, "/saved": `<h1>Thank you, your address was saved</h1>`,
		"/": `<input aria-label=Name oninput="out.textContent = 'Hello ' + this.value"><p id=out></p>
			<button onclick="fetch('/like', {method: 'POST'}).then(() => out.textContent = 'Saved')">Like</button>
			<form method=post action=/saved><input aria-label=City name=city><button>Save</button></form>`,
	}))}
}

// try makes the call with a fault at its nth protocol call, requires a true
// answer, and reports whether the call came that far.
func (r rig) try(kind kindOfCall, n int, prepare func() (fault func() error)) (tripped bool) {
	r.t.Helper()
	// The write of an earlier call that failed may still be on its way, so each try has its own page.
	page := r.server.URL + "/?" + rand.Text()
	r.want(`button "Like"`, "navigate", args{"url": page})
	r.wire.arm(n, prepare())
	reply := r.call(kind.tool, kind.args)
	tripped = r.wire.disarm()
	if tripped {
		defer r.call("snapshot", nil) // meets what came too late for the call itself: the fault, or a navigation
	}
	writes := len(slices.DeleteFunc(r.server.Writes(), func(w fixtures.Request) bool { return w.Header.Get("Referer") != page }))
	switch failed := reply.Outcome == tool.OutcomeError; {
	case tripped && reply.Outcome == tool.OutcomeUncertain && writes <= kind.writes:
	case failed && (!tripped || reply.Error.Code == "timeout" || strings.Contains(reply.Text, "a bug in") || writes > kind.writes):
		r.t.Errorf("%s, fault at call %d: %d writes, and\n%s", kind.tool, n, writes, reply.Text)
	case !failed && (!strings.Contains(reply.Text, kind.truth) || writes != kind.writes):
		r.t.Errorf("%s, fault at call %d: %d writes, and not the truth:\n%s", kind.tool, n, writes, reply.Text)
	}
	return tripped
}

var everyCall = flag.Bool("every-call", false, "fail each protocol call of a tool in turn, not every fifth")

func TestAnyProtocolCallMayFail(t *testing.T) {
	r := newRig(t)
	fail := func() func() error { return func() error { return errors.New("injected failure") } }
	for i, kind := range kindsOfCall {
		n, step := 1+i%5, 5
		if *everyCall {
			n, step = 1, 1
		}
		for r.try(kind, n, fail) {
			n += step
		}
	}
}

func TestRendererMayCrashDuringAnyKindOfCall(t *testing.T) {
	r := newRig(t)
	crash := func() func() error {
		info, err := proto.SystemInfoGetProcessInfo{}.Call(r.chrome.Process().Browser())
		if err != nil {
			t.Fatal(err)
		}
		return func() error {
			for _, process := range info.ProcessInfo {
				if process.Type == "renderer" {
					_ = syscall.Kill(process.ID, syscall.SIGKILL) // a spare one may have gone already
				}
			}
			return nil
		}
	}
	for _, kind := range kindsOfCall[:len(kindsOfCall)-1] {
		for _, n := range []int{1, 12} {
			r.try(kind, n, crash)
		}
	}
	r.want("t1 ", "navigate", args{"url": r.server.URL})
	_ = crash()()
	r.want("ERROR tab_crashed", "snapshot", nil)
	r.want("crashed", "tabs", nil)
	r.want("t1 ", "navigate", args{"url": r.server.URL})
}

func TestChromeMayDieDuringAnyKindOfCall(t *testing.T) {
	r := newRig(t)
	var pids []int
	kill := func() func() error {
		pid := r.chrome.Process().PID()
		pids = append(pids, pid)
		return func() error { return syscall.Kill(pid, syscall.SIGKILL) }
	}
	r.want("Saved", "context", args{"key": "order", "value": "A-1"})
	for i, n := range []int{2, 12, 7, 9, 3, 1, 2, 20, 2} {
		r.try(kindsOfCall[i], n, kill)
	}
	r.want("t1 ", "navigate", args{"url": r.server.URL})
	_ = kill()()
	<-r.chrome.Process().Done()
	first := r.want("Chrome had exited and was restarted. Lost: its tabs and cookies", "navigate", args{"url": r.server.URL})
	_ = kill()()
	<-r.chrome.Process().Done()
	r.want("it was at \""+r.server.URL, "click", args{"target": "Like"})
	r.want("t1 ", "navigate", args{"url": r.server.URL})
	ref, _, _ := strings.Cut(first.Text[strings.Index(first.Text, "[e")+1:], "]")
	r.want("ERROR stale_ref", "click", args{"target": ref})
	r.want("A-1", "context", nil)
	for _, pid := range pids {
		testkit.Eventually(t, "no process left", func() bool { return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) })
	}
}

func TestLoopingPageIsStoppedOrReplaced(t *testing.T) {
	t.Parallel()
	s := newSession(t, tabs.Options{})
	server := testkit.Serve(t, testkit.Pages(map[string]string{
		"/": `<input aria-label=Name><button onclick="for (;;);">Once</button><button onclick="setInterval(() => { for (;;); })">Always</button>`,
	}))
	s.want("t1 ", "navigate", args{"url": server.URL})
	s.want("FILLED", "type", args{"target": "Name", "text": "Ada"})
	s.want("ERROR unresponsive", "click", args{"target": "Once"})
	s.want("Ada", "snapshot", nil)
	s.want("ERROR unresponsive", "click", args{"target": "Always"})
	s.want(`button "Once"`, "navigate", args{"url": server.URL})
	s.want("t1 ", "tabs", nil)
}
