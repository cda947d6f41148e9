package a2a

import (
	"context"
	"errors"
	"sync"
	"time"

	protocol "github.com/a2aproject/a2a-go/v2/a2a"
)

// conversation is the state of one A2A context. It does one thing at a time,
// so that a confirmation can never submit another task's form.
type conversation struct {
	session Session
	expiry  *time.Timer
	used    time.Time

	// task is the one that is working or waits for input, if any.
	task protocol.TaskID
	// stop cancels the step under way, and is nil between steps.
	stop context.CancelFunc
	form *formTask
}

type contexts struct {
	newSession func() Session
	limit      int
	idle       time.Duration

	mu      sync.Mutex
	all     map[string]*conversation
	steps   sync.WaitGroup
	drained bool
}

// begin starts a step of a task, which has its conversation to itself until end.
func (c *contexts) begin(info protocol.TaskInfo, resumed bool, stop context.CancelFunc) (*conversation, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	talk := c.all[info.ContextID]
	switch {
	case c.drained:
		return nil, errors.New("the agent is shutting down: try again later")
	case resumed && (talk == nil || talk.task != info.TaskID):
		return nil, errors.New("the task waited too long and its page was closed: start a new task")
	case talk != nil && (talk.stop != nil || !resumed && talk.task != ""):
		return nil, errors.New("this context has an open task: finish or cancel that one, or use a new context")
	case talk == nil:
		if len(c.all) >= c.limit && !c.evict() {
			return nil, errors.New("the agent has as many open tasks as it allows: try again later")
		}
		talk = &conversation{session: c.newSession()}
		talk.expiry = time.AfterFunc(c.idle, func() { c.expire(info.ContextID, talk) })
		c.all[info.ContextID] = talk
	}
	talk.expiry.Stop()
	talk.task, talk.stop = info.TaskID, stop
	c.steps.Add(1)
	return talk, nil
}

// end finishes a step. Unless the task now waits for input, it is over.
func (c *contexts) end(talk *conversation, waits bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !waits {
		talk.task = ""
	}
	talk.stop, talk.used = nil, time.Now()
	talk.expiry.Reset(c.idle)
	c.steps.Done()
}

// cancel ends a task, and any step of it that is under way.
func (c *contexts) cancel(info protocol.TaskInfo) {
	c.mu.Lock()
	defer c.mu.Unlock()
	talk := c.all[info.ContextID]
	if talk == nil || talk.task != info.TaskID {
		return
	}
	talk.task = ""
	if talk.stop != nil {
		talk.stop()
	}
}

func (c *contexts) holdsTask(info protocol.TaskInfo) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	talk := c.all[info.ContextID]
	return talk != nil && talk.task == info.TaskID
}

// evict closes the least recently used context that has no open task.
func (c *contexts) evict() bool {
	oldest := ""
	for id, talk := range c.all {
		if talk.task == "" && talk.stop == nil && (oldest == "" || talk.used.Before(c.all[oldest].used)) {
			oldest = id
		}
	}
	if oldest != "" {
		c.remove(oldest)
	}
	return oldest != ""
}

func (c *contexts) expire(id string, talk *conversation) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.drained && c.all[id] == talk && talk.stop == nil {
		c.remove(id)
	}
}

// remove closes a session without holding up the others; drain waits for it.
func (c *contexts) remove(id string) {
	c.all[id].expiry.Stop()
	c.steps.Go(c.all[id].session.Close)
	delete(c.all, id)
}

func (c *contexts) drain(ctx context.Context) {
	c.mu.Lock()
	c.drained = true
	var sessions []Session
	for _, talk := range c.all {
		sessions = append(sessions, talk.session)
		if talk.stop != nil {
			defer context.AfterFunc(ctx, talk.stop)()
		}
	}
	c.mu.Unlock()
	c.steps.Wait()
	for _, session := range sessions {
		session.Close()
	}
}
