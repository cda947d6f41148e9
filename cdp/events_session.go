package cdp

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

// Session is one attachment to a target. Chrome never answers the calls that
// were pending when a target went away; a Session fails them with ErrDetached.
type Session struct {
	id       proto.TargetSessionID
	browser  *rod.Browser
	handlers map[string]func(*rod.Message)
	ctx      context.Context
	end      context.CancelCauseFunc
}

// ID returns the protocol's session id.
func (s *Session) ID() proto.TargetSessionID { return s.id }

// Done is closed when the session has ended.
func (s *Session) Done() <-chan struct{} { return s.ctx.Done() }

// Call sends one command and returns its result. When ctx ends first, the
// error is its cause.
func (s *Session) Call(ctx context.Context, method string, params any) ([]byte, error) {
	return s.call(ctx, method, params, nil)
}

// Pipeline sends the commands in order without waiting in between, then waits
// for them all and returns the first error. Chrome keeps the order among Input
// commands and among those a page answers, but not between the two kinds.
func (s *Session) Pipeline(ctx context.Context, commands ...proto.Request) error {
	errs := make([]error, len(commands))
	var pending sync.WaitGroup
	for i, command := range commands {
		written := make(chan struct{})
		sent := sync.OnceFunc(func() { close(written) })
		pending.Go(func() {
			defer sent()
			_, errs[i] = s.call(ctx, command.ProtoReq(), command, sent)
		})
		<-written
	}
	pending.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) call(ctx context.Context, method string, params any, sent func()) ([]byte, error) {
	for _, c := range []context.Context{s.ctx, ctx} {
		if c.Err() != nil {
			return nil, context.Cause(c)
		}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(s.ctx, func() { cancel(context.Cause(s.ctx)) })()

	if s.id != "" && params != nil {
		held := &transient{params}
		defer func() { held.params = nil }()
		params = held
	}
	callCtx := ctx
	if sent != nil {
		callCtx = sendingContext{ctx, sent}
	}
	result, err := s.browser.Call(callCtx, string(s.id), method, params)
	if err != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return result, err
}

// transient holds parameters for the length of a call. rod keeps the last
// parameters of every method for ever, which would include typed passwords.
type transient struct{ params any }

func (t *transient) MarshalJSON() ([]byte, error) { return json.Marshal(t.params) }

// sendingContext learns that a command has been written. rod has no
// asynchronous call, but first asks for Done when it starts to wait for the reply.
type sendingContext struct {
	context.Context
	sent func()
}

func (c sendingContext) Done() <-chan struct{} {
	c.sent()
	return c.Context.Done()
}
