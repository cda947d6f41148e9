//go:build unix

package cdp

import (
	"errors"
	"strconv"
	"testing"

	"github.com/go-rod/rod/lib/proto"
)

func attachBlank(t *testing.T, c *Chrome, bus *Bus, handlers ...Handler) (*Session, proto.TargetTargetID) {
	t.Helper()
	page, err := proto.TargetCreateTarget{URL: "about:blank"}.Call(c.Browser())
	must(t, err)
	attached, err := proto.TargetAttachToTarget{TargetID: page.TargetID, Flatten: true}.Call(c.Browser())
	must(t, err)
	return bus.Session(attached.SessionID, nil, handlers...), page.TargetID
}

func TestBus(t *testing.T) {
	t.Parallel()
	c := launch(t, Options{})
	bus := Listen(c.Browser())
	defer bus.Close()
	const count = 200
	logged := make(chan int, count)
	session, target := attachBlank(t, c, bus, On(func(e *proto.RuntimeConsoleAPICalled) { logged <- e.Args[0].Value.Int() }))
	other, _ := attachBlank(t, c, bus)
	must(t, other.Pipeline(t.Context(), proto.RuntimeEnable{}, proto.RuntimeEvaluate{Expression: "console.log(-1)"}))

	t.Run("pipelined commands and their events keep their order", func(t *testing.T) {
		commands := []proto.Request{proto.RuntimeEnable{}}
		for i := range count {
			commands = append(commands, proto.RuntimeEvaluate{Expression: "console.log(" + strconv.Itoa(i) + ")"})
		}
		must(t, session.Pipeline(t.Context(), commands...))
		for i := range count {
			if got := <-logged; got != i {
				t.Fatalf("event %d came in place %d", got, i)
			}
		}
	})

	// pending starts a call that Chrome never answers.
	pending := func(s *Session) <-chan error {
		failed := make(chan error, 1)
		go func() {
			_, err := s.Call(t.Context(), "Runtime.evaluate", proto.RuntimeEvaluate{Expression: "new Promise(r => keep = r)", AwaitPromise: true})
			failed <- err
		}()
		return failed
	}
	t.Run("a call ends with its target", func(t *testing.T) {
		failed := pending(session)
		_, err := proto.TargetCloseTarget{TargetID: target}.Call(c.Browser())
		must(t, err)
		if <-failed == nil {
			t.Error("the pending call succeeded")
		}
		<-session.Done()
		if _, err := session.Call(t.Context(), "Runtime.enable", nil); !errors.Is(err, ErrDetached) {
			t.Errorf("a later call: %v", err)
		}
	})
	t.Run("a call ends with the bus, and the browser goes on", func(t *testing.T) {
		failed := pending(other)
		bus.Close()
		if err := <-failed; !errors.Is(err, ErrClosed) {
			t.Errorf("got %v", err)
		}
		_, err := proto.BrowserGetVersion{}.Call(c.Browser())
		must(t, err)
	})
}
