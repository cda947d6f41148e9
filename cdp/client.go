package cdp

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	wire "github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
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
	// beforePress, if set, runs before a mouse button is pressed.
	beforePress func()

	wake      chan struct{} // the outbox is not empty
	events    chan *wire.Event
	done      chan struct{}
	closeOnce sync.Once

	mu      sync.Mutex
	lastID  int
	pending map[int]chan frame
	outbox  []outgoing
}

type outgoing struct {
	id   int
	data []byte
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
		wake:      make(chan struct{}, 1),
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
	if c.beforePress != nil && isPress(params) {
		c.beforePress()
	}
	return c.send(ctx, session, method, params)
}

func isPress(params any) bool {
	if held, ok := params.(*transient); ok {
		params = held.params
	}
	mouse, ok := params.(proto.InputDispatchMouseEvent)
	return ok && mouse.Type == proto.InputDispatchMouseEventTypeMousePressed
}

func (c *client) send(ctx context.Context, session, method string, params any) ([]byte, error) {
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
	c.mu.Lock()
	select {
	case <-c.done:
	default:
		c.outbox = append(c.outbox, outgoing{id, data})
	}
	c.mu.Unlock()
	select {
	case c.wake <- struct{}{}:
	default:
	}
	// Session.Pipeline takes the first call of ctx.Done to mean that this
	// command has its place in the order, so there must be none above.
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
		case <-c.wake:
		case <-c.done:
			return
		}
		for data := c.next(); data != nil; data = c.next() {
			if c.transport.write(data) != nil {
				c.close()
				return
			}
		}
	}
}

// next returns the next message to write, or nil. It skips calls that were
// given up while the browser was not reading: they must have no late effect.
func (c *client) next() []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.outbox) > 0 {
		message := c.outbox[0]
		c.outbox[0], c.outbox = outgoing{}, c.outbox[1:]
		if c.pending[message.id] != nil {
			return message.data
		}
	}
	return nil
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
