// Package soak makes many mixed calls from several clients of one server, kills
// that server's Chrome now and then, and checks every reply.
package soak

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/bench/internal/proctree"
	"github.com/readback-mcp/readback/fixtures"
)

const (
	markPrefix = "mark"
	samples    = 10
	// reconnectEvery is how many groups of calls a session lasts, on average.
	reconnectEvery = 50
)

// Options say how hard to soak.
type Options struct {
	// Readback is the binary.
	Readback       string
	Calls, Clients int
	// KillEvery is the number of calls between kills of Chrome, or 0 for none.
	KillEvery int
	// Seed decides each client's calls, but not how they interleave.
	Seed     uint64
	Progress io.Writer
}

type soak struct {
	Options
	server *server
	site   *fixtures.Server
	begun  atomic.Int64
	// era is odd during a kill, and grows at its start and at its end.
	era atomic.Int64

	mu       sync.Mutex
	answered []answered
	report   Report
}

// Run soaks a server of its own. It ends every descendant of this process.
func Run(ctx context.Context, options Options) (*Report, error) {
	if options.Calls < 1 || options.Clients < 1 || options.Clients > 64 || options.KillEvery < 0 {
		return nil, errors.New("give at least 1 call, 1 to 64 clients, and a kill interval of 0 or more")
	}
	if err := proctree.Adopt(); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "soak")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	defer proctree.Sweep(0)
	s := &soak{Options: options}
	if s.site, err = fixtures.Start("127.0.0.1:0"); err != nil {
		return nil, err
	}
	defer s.site.Close()
	if s.server, err = startServer(ctx, options.Readback, dir, options.Clients); err != nil {
		return nil, err
	}
	var clients sync.WaitGroup
	for n := range options.Clients {
		clients.Go(func() { s.work(ctx, n) })
	}
	clients.Wait()
	s.report.Left = s.server.stop()
	// Only now is the record final: a post can outlive the Chrome that sent it.
	posts := postsByMark(s.site.Writes())
	for _, a := range s.answered {
		s.report.add(a, posts[a.mark])
	}
	return &s.report, ctx.Err()
}

// work is one client. It gives up if it cannot connect.
func (s *soak) work(ctx context.Context, id int) {
	random := rand.New(rand.NewPCG(s.Seed, uint64(id)))
	for group, more := 0, true; more; {
		session, err := client.Connect(ctx, &mcp.StreamableClientTransport{Endpoint: "http://" + s.server.addr + "/mcp"})
		if err != nil {
			s.noReply(err)
			return
		}
		calm := s.era.Load() &^ 1
		for range 1 + random.IntN(2*reconnectEvery) {
			group++
			if more, err = s.play(ctx, session, draw(random, s.site.URL, fmt.Sprintf("%s%dx%d", markPrefix, id, group)), &calm); err != nil {
				s.noReply(err)
			}
			if !more || err != nil {
				break
			}
		}
		session.Close()
	}
}

// play makes the calls while any are left to make. Calm is the era in which the tab's page was opened.
func (s *soak) play(ctx context.Context, session *client.Client, calls []call, calm *int64) (more bool, err error) {
	for _, c := range calls {
		n := int(s.begun.Add(1))
		if n > s.Calls || ctx.Err() != nil {
			return false, nil
		}
		s.interfere(n)
		before := s.era.Load() &^ 1
		reply, err := session.Call(ctx, c.tool, c.args)
		if err != nil {
			return true, err
		}
		a := answered{c, reply, s.era.Load() != *calm}
		if c.opens && !reply.IsError {
			*calm = before
		}
		s.mu.Lock()
		s.answered = append(s.answered, a)
		s.mu.Unlock()
	}
	return true, nil
}

// interfere samples memory or kills Chrome if call n is the time for it. Kills
// fall half-way between the multiples of their interval, where samples are taken.
func (s *soak) interfere(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n%max(1, s.Calls/samples) == 0 {
		s.report.Samples = append(s.report.Samples, s.server.sample(n))
		fmt.Fprintf(s.Progress, "%d of %d calls\n", n, s.Calls)
	}
	if s.KillEvery > 0 && n%s.KillEvery == s.KillEvery/2 {
		if chrome, running := s.server.chrome(); running {
			s.era.Add(1)
			chrome.Kill()
			s.era.Add(1)
			s.report.Kills++
		}
	}
}

func (s *soak) noReply(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.report.Hangs = append(s.report.Hangs, err.Error())
}
