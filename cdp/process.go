package cdp

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"
)

// process is a running browser and its children.
type process struct {
	pid      int
	stderr   tail
	exited   chan struct{}
	status   string // how it ended; set before exited is closed
	killTree func()
}

// startProcess runs cmd with the debugging pipe attached. A disposable browser
// has nothing to save, so it may be ended without warning when we die.
func startProcess(cmd *exec.Cmd, disposable bool) (*process, *pipe, error) {
	theirIn, ourOut, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer theirIn.Close()
	ourIn, theirOut, err := os.Pipe()
	if err != nil {
		return nil, nil, errors.Join(err, ourOut.Close())
	}
	defer theirOut.Close()
	conn := newPipe(ourIn, ourOut)

	p := &process{exited: make(chan struct{})}
	cmd.Stderr = &p.stderr
	cmd.WaitDelay = 200 * time.Millisecond // children inherit stderr and may outlive the browser
	started := make(chan error)
	go func() {
		// Linux sends the parent-death signal when the starting thread ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		killTree, err := startTree(cmd, theirIn, theirOut, disposable)
		if err != nil {
			started <- err
			return
		}
		p.pid, p.killTree = cmd.Process.Pid, sync.OnceFunc(killTree)
		started <- nil
		_ = cmd.Wait()
		p.killTree()
		p.status = cmd.ProcessState.String()
		close(p.exited)
	}()
	if err := <-started; err != nil {
		_ = conn.Close()
		return nil, nil, err
	}
	return p, conn, nil
}

// kill ends the browser and its children, and waits until it has gone.
func (p *process) kill() {
	p.killTree()
	<-p.exited
}

// await waits a while for the browser to end by itself.
func (p *process) await(limit time.Duration) {
	select {
	case <-p.exited:
	case <-time.After(limit):
	}
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(p []byte) (int, error) {
	const keep = 16 << 10
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p...)
	t.text = t.text[max(0, len(t.text)-keep):]
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.text)
}
