package browser

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/cdp"
)

// The state of a Browser, and of its tabs, frames and watches, is read and changed only through these.

func on[E proto.Event](b *Browser, handle func(*E)) cdp.Handler { return monitor.On(b.state, handle) }

func locked[T any](b *Browser, read func() T) T { return monitor.Read(b.state, read) }

func (b *Browser) update(change func()) { b.state.Update(change) }

func (b *Browser) await(ctx context.Context, done func() bool) error { return b.state.Await(ctx, done) }

func (b *Browser) awaitFor(ctx context.Context, limit time.Duration, done func() bool) error {
	return b.state.AwaitFor(ctx, limit, done)
}
