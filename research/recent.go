package research

import (
	"container/list"
	"sync"
)

const recentBytes = 128 << 20

// recent keeps the values last used, up to recentBytes and at least one.
type recent[T any] struct {
	mu    sync.Mutex
	order list.List
	byKey map[string]*list.Element
	bytes int
}

type kept[T any] struct {
	key   string
	value T
	bytes int
}

func (c *recent[T]) get(key string) (value T, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	element, ok := c.byKey[key]
	if !ok {
		return value, false
	}
	c.order.MoveToFront(element)
	return element.Value.(kept[T]).value, true
}

func (c *recent[T]) put(key string, value T, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byKey == nil {
		c.byKey = map[string]*list.Element{}
	}
	if old, ok := c.byKey[key]; ok {
		c.remove(old)
	}
	c.byKey[key] = c.order.PushFront(kept[T]{key, value, bytes})
	for c.bytes += bytes; c.bytes > recentBytes && c.order.Len() > 1; {
		c.remove(c.order.Back())
	}
}

func (c *recent[T]) drop(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if element, ok := c.byKey[key]; ok {
		c.remove(element)
	}
}

func (c *recent[T]) remove(element *list.Element) {
	entry := c.order.Remove(element).(kept[T])
	delete(c.byKey, entry.key)
	c.bytes -= entry.bytes
}
