package browser

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/cdp"
)

// on makes an event handler that runs under the Browser's lock.
func on[E proto.Event](b *Browser, handle func(*E)) cdp.Handler {
	return cdp.On(func(event *E) { b.update(func() { handle(event) }) })
}

// update changes state under the lock and wakes whoever awaits a change.
func (b *Browser) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	close(b.changed)
	b.changed = make(chan struct{})
}

// locked reads state under the lock.
func locked[T any](b *Browser, read func() T) T {
	b.mu.Lock()
	defer b.mu.Unlock()
	return read()
}

// recheckEvery is how often await looks at conditions that time alone makes true.
const recheckEvery = 50 * time.Millisecond

// await waits until done, which runs under the lock, is true.
func (b *Browser) await(ctx context.Context, done func() bool) error {
	began, recheck := time.Now(), time.NewTicker(recheckEvery)
	defer recheck.Stop()
	for {
		b.mu.Lock()
		ok, changed := done(), b.changed
		b.mu.Unlock()
		if ok {
			return nil
		}
		select {
		case <-changed:
		case <-recheck.C:
			if time.Since(began) > time.Second {
				b.checkPulse()
			}
		case <-b.bus.Done():
			return b.gone()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// awaitFor is await with a limit, which it is no error to reach.
func (b *Browser) awaitFor(ctx context.Context, limit time.Duration, done func() bool) error {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := b.await(limited, done); err != nil && (ctx.Err() != nil || limited.Err() == nil) {
		return err
	}
	return nil
}

// background makes calls that an event asks for. They end with their session.
func background(work func(ctx context.Context)) {
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), backgroundLimit)
		defer cancel()
		work(ctx)
	}()
}

// insist sends a command that a page is blocked on, twice if it fails at first.
func insist(ctx context.Context, session *cdp.Session, command proto.Request) {
	if _, err := session.Call(ctx, command.ProtoReq(), command); err != nil {
		_, _ = session.Call(ctx, command.ProtoReq(), command)
	}
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
