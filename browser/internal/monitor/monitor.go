// Package monitor guards the state that Chrome's events change, and lets callers wait for it.
// One Monitor serves a browser context with all its tabs, so a condition can span them.
package monitor

import (
	"context"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/cdp"
)

// Monitor is a lock whose holders wake those who wait for a change.
type Monitor struct {
	bus  *cdp.Bus
	gone func() error
	slow func()

	mu      sync.Mutex
	changed chan struct{} // closed and replaced at every change
}

// New returns a Monitor whose waits end with the bus, and then fail with what gone returns.
// A wait of over a second calls slow now and then.
func New(bus *cdp.Bus, gone func() error, slow func()) *Monitor {
	return &Monitor{bus: bus, gone: gone, slow: slow, changed: make(chan struct{})}
}

// On makes an event handler that runs under the lock.
func On[E proto.Event](m *Monitor, handle func(*E)) cdp.Handler {
	return cdp.On(func(event *E) { m.Update(func() { handle(event) }) })
}

// Update changes state under the lock and wakes whoever awaits a change.
func (m *Monitor) Update(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
	close(m.changed)
	m.changed = make(chan struct{})
}

// View reads state under the lock.
func (m *Monitor) View(read func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	read()
}

// Read is View for one value.
func Read[T any](m *Monitor, read func() T) T {
	m.mu.Lock()
	defer m.mu.Unlock()
	return read()
}

// recheckEvery is how often Await looks at conditions that time alone makes true.
const recheckEvery = 50 * time.Millisecond

// Await waits until done, which runs under the lock, is true.
func (m *Monitor) Await(ctx context.Context, done func() bool) error {
	began, recheck := time.Now(), time.NewTicker(recheckEvery)
	defer recheck.Stop()
	for {
		m.mu.Lock()
		ok, changed := done(), m.changed
		m.mu.Unlock()
		if ok {
			return nil
		}
		select {
		case <-changed:
		case <-recheck.C:
			if time.Since(began) > time.Second {
				m.slow()
			}
		case <-m.bus.Done():
			return m.gone()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// AwaitFor is Await with a limit, which it is no error to reach.
func (m *Monitor) AwaitFor(ctx context.Context, limit time.Duration, done func() bool) error {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := m.Await(limited, done); err != nil && (ctx.Err() != nil || limited.Err() == nil) {
		return err
	}
	return nil
}
