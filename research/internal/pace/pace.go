// Package pace spaces requests to a host and keeps to the pauses it asks for.
package pace

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Patience is the longest pause that is waited out rather than reported.
const Patience = 10 * time.Second

const maxPause = 24 * time.Hour

// Busy means that a host's turn is too far off to wait for.
type Busy struct{ Wait time.Duration }

func (b *Busy) Error() string {
	return fmt.Sprintf("the site asks for a pause of %s", max(b.Wait.Round(time.Second), time.Second))
}

// Hosts hands out turns. The zero value is ready to use.
type Hosts struct {
	mu    sync.Mutex
	turns map[string]turn
}

type turn struct{ last, paused time.Time }

// Wait returns once gap has passed since the host's last turn and any pause
// is over. It fails at once with *Busy if ctx would end first.
func (h *Hosts) Wait(ctx context.Context, host string, gap time.Duration) error {
	for {
		wait, pause := h.take(host, gap)
		if wait <= 0 {
			return nil
		}
		if deadline, ok := ctx.Deadline(); pause > Patience || ok && time.Until(deadline) < wait {
			return &Busy{wait}
		}
		if err := Sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// take claims the turn if it is due, and otherwise says how far off it is.
func (h *Hosts) take(host string, gap time.Duration) (wait, pause time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	now, t := time.Now(), h.turns[host]
	pause = t.paused.Sub(now)
	if wait = max(pause, t.last.Add(gap).Sub(now)); wait <= 0 {
		t.last = now
		h.set(host, t)
	}
	return wait, pause
}

// Pause gives the host no turn for d.
func (h *Hosts) Pause(host string, d time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if t, until := h.turns[host], time.Now().Add(d); until.After(t.paused) {
		t.paused = until
		h.set(host, t)
	}
}

func (h *Hosts) set(host string, t turn) {
	if h.turns == nil {
		h.turns = map[string]turn{}
	}
	h.turns[host] = t
}

// Sleep waits for d, or until ctx ends.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// RetryAfter reads the Retry-After header, in seconds or as a date. A date is
// measured against the server's own clock.
func RetryAfter(header http.Header) (time.Duration, bool) {
	value := strings.TrimSpace(header.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, maxPause.Seconds()) * float64(time.Second)), true
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0, false
	}
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return min(max(until.Sub(now), 0), maxPause), true
}
