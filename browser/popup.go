package browser

import "time"

// Unreached returns what [Options.Explain] says of a popup's address, or nil. A popup's first request is made before
// it can be observed.
func (t *Tab) Unreached() error {
	if explain := t.browser.options.Explain; explain != nil {
		return explain(t.URL(), t.openedAt.Add(-time.Second))
	}
	return nil
}
