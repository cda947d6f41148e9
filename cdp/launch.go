package cdp

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"
)

const (
	launchTimeout = 45 * time.Second
	quitTimeout   = 10 * time.Second
)

// Launch starts a browser with no tab open. The context bounds the start, which
// is given 45 seconds at most, and not the browser's life. The error is an
// [*Error], or the context's if that was cancelled.
func Launch(ctx context.Context, opts Options) (*Chrome, error) {
	ctx, cancel := context.WithTimeout(ctx, launchTimeout)
	defer cancel()
	m := thisMachine()
	inst, err := m.find(opts.Path)
	if err != nil {
		return nil, err
	}
	prof, err := openProfile(ctx, m, inst, opts.ProfileDir)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(inst.Path, switches(opts, prof)...)
	cmd.Env = environment(inst, prof)
	proc, conn, err := startProcess(cmd, prof.throwaway)
	if err != nil {
		_ = prof.release()
		return nil, &Error{codeLaunchFailed, fmt.Sprintf("%s could not be started: %v", inst.Name, err),
			"Point --chrome-path at a Chrome, Chromium, Edge or Brave that this user may run"}
	}

	c := &Chrome{client: newClient(conn), process: proc, profile: prof}
	if opts.Headed {
		c.client.beforePress = func() { spareFocus(proc.pid) }
	}
	go func() {
		<-proc.exited
		c.client.close() // a child of the browser may still hold the pipe
	}()
	if err := c.handshake(ctx, opts); err != nil {
		if ctx.Err() == nil {
			proc.await(time.Second) // for its last words and its own exit status
		}
		proc.kill()
		_ = c.Close()
		if errors.Is(err, context.Canceled) {
			return nil, err
		}
		return nil, explainLaunch(inst, proc.status, proc.stderr.String(), errors.Is(err, context.DeadlineExceeded))
	}
	return c, nil
}
