package cdp

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	wire "github.com/go-rod/rod/lib/cdp"
)

// maxFrame bounds one protocol message. Chrome's own limit is lower.
const maxFrame = 512 << 20

// A transport carries whole messages. Close ends a blocked read or write.
type transport interface {
	read() ([]byte, error)
	write([]byte) error
	Close() error
}

// client is rod's CDPClient. It replaces rod's own, which panics on a bad
// frame, ignores the context while it writes, and can leave a call waiting
// for ever when the connection ends.
type client struct {
	transport transport
	intercept func(context.Context, string) error
	outbox    chan []byte
	events    chan *wire.Event
	done      chan struct{}
	closeOnce sync.Once

	mu      sync.Mutex
	lastID  int
	pending map[int]chan frame
}

// frame is an answer (with an id) or an event (with a method).
type frame struct {
	ID        int             `json:"id"`
	Result    json.RawMessage `json:"result"`
	Error     *wire.Error     `json:"error"`
	SessionID string          `json:"sessionId"`
	Method    string          `json:"method"`
	Params    json.RawMessage `json:"params"`

	malformed error
}

func newClient(t transport) *client {
	c := &client{
		transport: t,
		outbox:    make(chan []byte),
		events:    make(chan *wire.Event),
		done:      make(chan struct{}),
		pending:   map[int]chan frame{},
	}
	go c.readLoop()
	go c.writeLoop()
	return c
}

func (c *client) Event() <-chan *wire.Event { return c.events }

func (c *client) Call(ctx context.Context, session, method string, params any) ([]byte, error) {
	if c.intercept != nil {
		if err := c.intercept(ctx, method); err != nil {
			return nil, err
		}
	}
	return c.send(ctx, session, method, params)
}

func (c *client) send(ctx context.Context, session, method string, params any) ([]byte, error) {
	// A call that is already cancelled must have no effect, and select would
	// pick between it and the outbox at random.
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	answer := make(chan frame, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.pending[id] = answer
	c.mu.Unlock()
	defer c.take(id)

	data, err := json.Marshal(wire.Request{ID: id, SessionID: session, Method: method, Params: params})
	if err != nil {
		return nil, fmt.Errorf("encode %s: %w", method, err)
	}
	select {
	case c.outbox <- data:
	case <-c.done:
		return nil, ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	select {
	case f := <-answer:
		return f.outcome(method)
	case <-c.done:
		if len(answer) > 0 {
			return (<-answer).outcome(method)
		}
		return nil, ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (f frame) outcome(method string) ([]byte, error) {
	switch {
	case f.malformed != nil:
		return nil, fmt.Errorf("malformed answer to %s: %w", method, f.malformed)
	case f.Error != nil:
		return nil, f.Error
	}
	return f.Result, nil
}

// take removes and returns the channel of a waiting call, or nil.
func (c *client) take(id int) chan frame {
	c.mu.Lock()
	defer c.mu.Unlock()
	answer := c.pending[id]
	delete(c.pending, id)
	return answer
}

func (c *client) writeLoop() {
	for {
		select {
		case data := <-c.outbox:
			if c.transport.write(data) != nil {
				c.close()
			}
		case <-c.done:
			return
		}
	}
}

func (c *client) readLoop() {
	defer close(c.events)
	defer c.close()
	for {
		data, err := c.transport.read()
		if err != nil {
			return
		}
		f := decodeFrame(data)
		if answer := c.take(f.ID); answer != nil {
			answer <- f
		} else if f.ID == 0 && f.Method != "" && f.malformed == nil {
			select {
			case c.events <- &wire.Event{SessionID: f.SessionID, Method: f.Method, Params: f.Params}:
			case <-c.done:
				return
			}
		}
	}
}

// decodeFrame recovers the id of a broken answer where it can, so that its
// call fails at once. Chrome writes the id first.
func decodeFrame(data []byte) frame {
	var f frame
	if err := json.Unmarshal(data, &f); err != nil {
		f = frame{ID: f.ID, malformed: err}
		_, _ = fmt.Sscanf(string(data[:min(len(data), 32)]), `{"id":%d`, &f.ID)
	}
	return f
}

func (c *client) close() {
	c.closeOnce.Do(func() {
		close(c.done)
		_ = c.transport.Close()
	})
}
