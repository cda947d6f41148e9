package browser

import "context"

// Persist repeats a failing attempt for as long as the tab would wait for an element.
func Persist(ctx context.Context, t *Tab, attempt func() error) error {
	return t.persist(ctx, 0, func() (bool, error) { return false, attempt() })
}
