//go:build unix

package extraction

import (
	"syscall"
	"time"
)

// cpuTime returns the process's user and system time, garbage collection included.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
