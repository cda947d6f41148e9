package background

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/readback-mcp/readback/cli/internal/config"
	"github.com/readback-mcp/readback/mcpserver"
)

// Command is the hidden command that runs a session. It reads the settings as
// JSON on standard input, which keeps secrets out of the process list, and
// closes standard output once it is ready, after printing any error there.
const Command = "background"

const (
	// startLimit also covers the wait for an earlier session of that name to end.
	startLimit = 20 * time.Second
	retryPause = 20 * time.Millisecond
	replyLimit = 60 * time.Second
)

var errNotTaken = errors.New("the session did not take the call")

// An Error says why a call got no reply, and what to do about it.
type Error struct{ Cause, Next string }

func (e *Error) Error() string { return e.Cause + ". " + e.Next }

// Call runs a tool in the session at a, which is started if need be.
func Call(ctx context.Context, a Address, c *config.Config, call mcpserver.Request) (mcpserver.Reply, error) {
	if err := a.prepare(); err != nil {
		return mcpserver.Reply{}, err
	}
	r := request{Version: c.Server.Version, Settings: c.Given(), Tool: call.Tool, Args: call.Args}
	for attempt, deadline := 0, time.Now().Add(startLimit); ; attempt++ {
		reply, err := a.exchange(ctx, r, call.Progress)
		if !errors.Is(err, errNotTaken) {
			return reply, err
		}
		if ctx.Err() != nil || time.Now().After(deadline) {
			return reply, &Error{err.Error(), "See " + a.file(".log")}
		}
		if attempt > 0 {
			time.Sleep(retryPause)
		}
		if err := a.start(c); err != nil {
			return reply, err
		}
	}
}

func (a Address) exchange(ctx context.Context, r request, report func(done, total int, message string)) (mcpserver.Reply, error) {
	conn, err := a.send(ctx, r)
	if err != nil {
		return mcpserver.Reply{}, errNotTaken
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()

	events := json.NewDecoder(conn)
	for taken := false; ; taken = true {
		var e event
		err := events.Decode(&e)
		switch {
		case err != nil && !taken && !errors.Is(err, os.ErrDeadlineExceeded):
			return mcpserver.Reply{}, errNotTaken
		case err != nil:
			return mcpserver.Reply{}, &Error{"the call ended without an answer", "It may have taken effect: check before repeating it"}
		case e.Refused != "":
			return mcpserver.Reply{}, &Error{"nothing was run: " + e.Refused, "Give the same settings, use another --session, or end this one with `readback close --session " + a.Name + "`"}
		case e.Progress != nil && report != nil:
			report(e.Progress.Done, e.Progress.Total, e.Progress.Message)
		case e.Reply != nil:
			return *e.Reply, nil
		}
	}
}

func (a Address) send(ctx context.Context, r request) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", a.file(".sock"))
	if err != nil {
		return nil, err
	}
	if err := errors.Join(conn.SetDeadline(time.Now().Add(replyLimit)), json.NewEncoder(conn).Encode(r)); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

func (a Address) start(c *config.Config) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	settings, err := json.Marshal(c.Given())
	if err != nil {
		return err
	}
	log, err := os.OpenFile(a.file(".log"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()

	process := exec.Command(self, Command, a.Name)
	process.Stdin, process.Stderr, process.SysProcAttr = bytes.NewReader(settings), log, detached()
	output, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	defer output.Close()
	if err := process.Start(); err != nil {
		return fmt.Errorf("start the background session: %w", err)
	}
	complaint, err := io.ReadAll(output)
	if len(complaint) > 0 {
		err = errors.New(strings.TrimSpace(string(complaint)))
	}
	return errors.Join(err, process.Process.Release())
}

// Close ends the session at a and waits until its Chrome is gone. It reports
// whether one was running.
func Close(ctx context.Context, a Address) (bool, error) {
	_ = os.Remove(a.file(".expired")) // whoever closes expects a new session
	conn, err := a.send(ctx, request{Close: true})
	if err != nil {
		return false, ctx.Err()
	}
	defer conn.Close()
	if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
		return true, fmt.Errorf("session %s did not end in time. See %s", a.Name, a.file(".log"))
	}
	return true, nil
}
