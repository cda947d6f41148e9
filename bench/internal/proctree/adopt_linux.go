package proctree

import "golang.org/x/sys/unix"

// Adopt makes this process the parent of any descendant whose own parent ends.
func Adopt() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }
