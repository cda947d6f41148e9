//go:build !linux

package proctree

import "errors"

// Adopt fails: only Linux lets a process keep track of its descendants' orphans.
func Adopt() error {
	return errors.New("processes and their memory are measured through /proc. Run this on Linux")
}
