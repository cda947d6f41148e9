package background

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/readback-mcp/readback/cli/internal/config"
	"github.com/readback-mcp/readback/mcpserver"
)

const (
	maxRequestBytes = 8 << 20
	// ioLimit bounds the wait for a command that has connected but does not speak or listen.
	ioLimit = 10 * time.Second
)

type server struct {
	config  *config.Config
	session *mcpserver.Session
	stop    context.CancelFunc

	mu      sync.Mutex
	calls   int
	idle    *time.Timer
	closers []net.Conn
	// expired is the file that a session leaves if it ends for being idle.
	expired string
}

// Serve runs the session at a until it is closed, idle for too long, or ctx
// ends. It calls ready once commands can connect, and returns at once if another
// process has the session.
func Serve(ctx context.Context, a Address, c *config.Config, ready func()) (err error) {
	if err := a.prepare(); err != nil {
		return err
	}
	lock := flock.New(a.file(".lock"))
	if mine, err := lock.TryLock(); err != nil || !mine {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	s := &server{config: c, stop: stop, expired: a.file(".expired")}
	defer func() {
		stop()
		err = errors.Join(err, lock.Close())
		for _, conn := range s.closers {
			conn.Close() // tells `readback close` that Chrome is gone
		}
	}()

	host, err := mcpserver.New(c.Server)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, host.Close()) }()
	s.session = host.NewSession()
	defer s.session.Close()

	listener, err := listen(a.file(".sock"))
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { listener.Close() })
	s.idle = time.AfterFunc(c.Idle, func() {
		_ = os.WriteFile(s.expired, nil, 0o600) // at worst the next call is not told
		stop()
	})
	ready()

	var handlers sync.WaitGroup
	defer handlers.Wait()
	for {
		conn, err := listener.Accept()
		if ctx.Err() != nil && err != nil {
			return nil
		} else if err != nil {
			stop()
			return err
		}
		handlers.Go(func() { s.handle(ctx, conn) })
	}
}

// listen replaces any socket left by a killed session; the lock says that none is alive.
func listen(path string) (net.Listener, error) {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

func (s *server) handle(ctx context.Context, conn net.Conn) {
	var writing sync.Mutex
	send := func(e event) {
		writing.Lock()
		defer writing.Unlock()
		// A command that has left cancels its call by the read below.
		_ = conn.SetWriteDeadline(time.Now().Add(ioLimit))
		_ = json.NewEncoder(conn).Encode(e)
	}

	var r request
	_ = conn.SetReadDeadline(time.Now().Add(ioLimit))
	err := json.NewDecoder(io.LimitReader(conn, maxRequestBytes)).Decode(&r)
	if err == nil && r.Close {
		s.mu.Lock()
		s.closers = append(s.closers, conn)
		s.mu.Unlock()
		s.stop()
		return
	}
	defer conn.Close()
	if err == nil {
		err = s.admit(r)
	}
	if err != nil {
		send(event{Refused: err.Error()})
		return
	}
	if !s.begin(ctx) {
		return
	}
	defer s.end()
	send(event{})
	followsExpired := os.Remove(s.expired) == nil

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	_ = conn.SetReadDeadline(time.Time{})
	go func() {
		_, _ = io.Copy(io.Discard, conn) // returns when either side closes
		cancel()
	}()
	reply := s.session.Call(ctx, mcpserver.Request{Tool: r.Tool, Args: r.Args, Progress: func(done, total int, message string) {
		send(event{Progress: &progress{done, total, message}})
	}})
	if followsExpired {
		reply.Text += "\nThis is a new session: the last one ended for being idle, and its tabs, sign-ins, entered values and sources are gone."
	}
	send(event{Reply: &reply})
}

func (s *server) admit(r request) error {
	if r.Version != s.config.Server.Version {
		return errors.New("the running session is Readback " + s.config.Server.Version + " and this command is " + r.Version)
	}
	return s.config.Admit(r.Settings)
}

// begin holds off the idle timer, unless the session is already ending.
func (s *server) begin(ctx context.Context) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.calls == 0 && !s.idle.Stop() || ctx.Err() != nil {
		return false
	}
	s.calls++
	return true
}

func (s *server) end() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.calls--; s.calls == 0 {
		s.idle.Reset(s.config.Idle)
	}
}
