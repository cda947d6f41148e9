package soak

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/bench/internal/proctree"
)

// server is a running `readback serve --http` whose files are all in one folder.
type server struct {
	*exec.Cmd
	addr, dir string
	exited    chan struct{}
}

func startServer(ctx context.Context, binary, dir string, clients int) (*server, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &server{addr: free.Addr().String(), dir: dir, exited: make(chan struct{})}
	if err := errors.Join(free.Close(), os.Mkdir(filepath.Join(dir, "tmp"), 0o700)); err != nil {
		return nil, err
	}
	s.Cmd, err = client.Readback(binary, filepath.Join(dir, "home"), "--http", s.addr, "--max-sessions", fmt.Sprint(max(32, 2*clients)))
	if err != nil {
		return nil, err
	}
	s.Env, s.Stderr = append(s.Env, "TMPDIR="+filepath.Join(dir, "tmp")), os.Stderr
	if err := s.Start(); err != nil {
		return nil, err
	}
	go func() {
		defer close(s.exited)
		_ = s.Wait() // stop reads the state
	}()
	for deadline := time.After(client.CallLimit); ; {
		if connection, err := net.Dial("tcp", s.addr); err == nil {
			return s, connection.Close()
		}
		select {
		case <-time.After(20 * time.Millisecond):
		case <-s.exited:
			return nil, fmt.Errorf("the server ended at once: %v", s.ProcessState)
		case <-deadline:
			return nil, errors.New("the server does not listen")
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// chrome returns the browser that the server started, if one is running.
func (s *server) chrome() (proctree.Process, bool) {
	tree := proctree.Descendants()
	at := slices.IndexFunc(tree, func(p proctree.Process) bool {
		return p.Parent == s.Process.Pid && strings.Contains(p.Command, "--remote-debugging-pipe")
	})
	if at < 0 {
		return proctree.Process{}, false
	}
	return tree[at], true
}

func (s *server) sample(calls int) Sample {
	files, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", s.Process.Pid)) // none once it has gone
	tree := proctree.Descendants()
	return Sample{calls, proctree.PSS(proctree.Process{ID: s.Process.Pid}), proctree.PSS(tree...), len(files), len(tree)}
}

// stop ends the server as a service manager would, and lists what it left behind.
func (s *server) stop() (left []string) {
	_ = s.Process.Signal(syscall.SIGTERM) // if it has gone, its state says why
	select {
	case <-s.exited:
		if !s.ProcessState.Success() {
			left = append(left, "a server that ended with "+s.ProcessState.String())
		}
	case <-time.After(client.CallLimit): // it is swept with the rest
	}
	for _, p := range proctree.Sweep(10 * time.Second) {
		left = append(left, fmt.Sprintf("process %d, %.100s", p.ID, p.Command))
	}
	_ = fs.WalkDir(os.DirFS(s.dir), ".", func(path string, entry fs.DirEntry, err error) error { // the callback never fails
		if err != nil || filepath.Dir(path) != "tmp" && !strings.HasPrefix(entry.Name(), "readback-profile-") {
			return nil
		}
		if left = append(left, "file "+path); entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	return left
}
