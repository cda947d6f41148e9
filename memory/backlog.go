package memory

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	maxBacklog = 1000 // sources
	closeGrace = 3 * time.Second
)

// A backlog runs jobs one at a time on a goroutine that lasts while there are any.
type backlog struct {
	mu     sync.Mutex
	jobs   []func(context.Context) error
	idle   chan struct{} // nil while there is no goroutine
	cancel context.CancelFunc
	closed bool
	err    error // the last failure
}

func (b *backlog) add(job func(context.Context) error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed || len(b.jobs) >= maxBacklog {
		b.err = errors.New("pages were kept faster than they could be embedded")
		return
	}
	b.jobs = append(b.jobs, job)
	if b.idle == nil {
		var ctx context.Context
		ctx, b.cancel = context.WithCancel(context.Background())
		b.idle = make(chan struct{})
		go b.work(ctx)
	}
}

func (b *backlog) work(ctx context.Context) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(b.jobs) > 0 && ctx.Err() == nil {
		job := b.jobs[0]
		b.jobs[0], b.jobs = nil, b.jobs[1:]
		b.mu.Unlock()
		err := job(ctx)
		b.mu.Lock()
		if err != nil {
			b.err = err
		}
	}
	b.cancel()
	close(b.idle)
	b.jobs, b.idle = nil, nil
}

// wait returns when the jobs are done or ctx is, with the last failure since
// it was last called.
func (b *backlog) wait(ctx context.Context) error {
	b.mu.Lock()
	idle := b.idle
	b.mu.Unlock()
	if idle != nil {
		select {
		case <-idle:
		case <-ctx.Done():
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	err := b.err
	b.err = nil
	return err
}

func (b *backlog) close() {
	b.mu.Lock()
	b.closed = true
	cancel := b.cancel
	b.mu.Unlock()
	if cancel != nil {
		defer time.AfterFunc(closeGrace, cancel).Stop()
		_ = b.wait(context.Background()) // a source without vectors is still found by its words
	}
}
