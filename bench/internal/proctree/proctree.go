// Package proctree finds, measures and ends the processes that this one
// started, directly or not. It reads /proc, so it works on Linux only.
package proctree

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Process is a descendant of this process.
type Process struct {
	ID, Parent int
	// Program is the path of its executable.
	Program string
	// Command is its command line, with spaces between the words.
	Command string
}

func (p Process) read(name string) string {
	text, _ := os.ReadFile("/proc/" + strconv.Itoa(p.ID) + "/" + name) // empty once it has gone
	return string(text)
}

// Descendants returns the living processes below this one. After [Adopt], that
// includes daemons and orphans.
func Descendants() []Process {
	entries, _ := os.ReadDir("/proc") // Adopt reports a system without it
	children := map[int][]Process{}
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		p := Process{ID: id}
		stat := p.read("stat")
		// The state and the parent follow the name, which may hold anything.
		if fields := strings.Fields(stat[strings.LastIndex(stat, ")")+1:]); len(fields) > 1 && fields[0] != "Z" {
			p.Parent, _ = strconv.Atoi(fields[1])
			children[p.Parent] = append(children[p.Parent], p)
		}
	}
	found := slices.Clone(children[os.Getpid()])
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].ID]...)
		found[i].Program, _ = os.Readlink("/proc/" + strconv.Itoa(found[i].ID) + "/exe")
		found[i].Command = strings.TrimSpace(strings.ReplaceAll(found[i].read("cmdline"), "\x00", " "))
	}
	return found
}

// PSS returns the processes' memory in MB, a shared page being split among its users.
func PSS(processes ...Process) float64 { return megabytes(processes, "Pss") }

// RSS returns the processes' resident memory in MB.
func RSS(processes ...Process) float64 { return megabytes(processes, "Rss") }

func megabytes(processes []Process, key string) (sum float64) {
	for _, p := range processes {
		_, rest, _ := strings.Cut(p.read("smaps_rollup"), "\n"+key+":")
		size, _, _ := strings.Cut(rest, "kB")
		kilobytes, _ := strconv.ParseFloat(strings.TrimSpace(size), 64) // 0 once it has gone
		sum += kilobytes / 1024
	}
	return sum
}

// Kill ends the process at once.
func (p Process) Kill() {
	if process, err := os.FindProcess(p.ID); err == nil {
		_ = process.Kill() // it may have gone by itself
		_ = process.Release()
	}
}

// Sweep gives all descendants the grace period to end, then kills and returns those that did not.
func Sweep(grace time.Duration) []Process {
	left := await(grace)
	for _, p := range left {
		p.Kill()
	}
	await(5 * time.Second)
	return left
}

func await(limit time.Duration) []Process {
	for deadline := time.Now().Add(limit); ; time.Sleep(25 * time.Millisecond) {
		if left := Descendants(); len(left) == 0 || time.Now().After(deadline) {
			return left
		}
	}
}
