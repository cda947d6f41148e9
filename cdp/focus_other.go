//go:build !linux

package cdp

// spareFocus has nothing to do: only on Linux does Chrome's page view ask for the focus at a press.
func spareFocus(int) {}
