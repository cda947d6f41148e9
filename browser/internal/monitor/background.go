package monitor

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/cdp"
)

// BackgroundLimit bounds calls that are made on behalf of an event.
const BackgroundLimit = 30 * time.Second

// Background makes calls that an event asks for. They end with their session.
func Background(work func(ctx context.Context)) {
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), BackgroundLimit)
		defer cancel()
		work(ctx)
	}()
}

// Insist sends a command that a page is blocked on, twice if it fails at first.
func Insist(ctx context.Context, session *cdp.Session, command proto.Request) {
	if _, err := session.Call(ctx, command.ProtoReq(), command); err != nil {
		_, _ = session.Call(ctx, command.ProtoReq(), command)
	}
}

// Pause sleeps, unless ctx ends first.
func Pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
