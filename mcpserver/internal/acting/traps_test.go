package acting_test

import (
	"flag"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/fixtures/traps"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestMain(m *testing.M) { tooltest.Main(m) }

var seeds = flag.Uint64("seeds", 24, "how many generated forms to submit")

// maxReply is 120 tokens at a cautious 2.5 bytes each.
const maxReply = 300

// lanes is how many sessions share the cases. Most of a case's time is waiting.
const lanes = 4

// play fills and submits each step of a case, and returns the last reply.
func play(t *testing.T, s *tooltest.Session, origin string, c traps.Case) mcpserver.Reply {
	t.Helper()
	var reply mcpserver.Reply
	for i, fields := range c.Steps {
		if i > 0 && reply.Verdict != "NEXT STEP" {
			t.Errorf("%s: step %d ended with\n%s", c.Name, i, reply.Text)
			break
		}
		name, args := "form_fill", tooltest.Args{"fields": fields, "submit": true}
		if i == 0 {
			args["url"] = origin + c.Path()
		} else if len(fields) == 0 {
			name, args = "form_submit", tooltest.Args{}
		}
		reply = s.Call(name, args)
	}
	return reply
}

// score plays the cases and holds each verdict against what the server stored.
func score(t *testing.T, cases []traps.Case) {
	site := traps.NewSite()
	server := testkit.Serve(t, site)
	queue := make(chan traps.Case, len(cases))
	for _, c := range cases {
		queue <- c
	}
	close(queue)
	sessions := make([]*tooltest.Session, lanes)
	for i := range sessions {
		sessions[i] = tooltest.New(t)
	}
	var playing sync.WaitGroup
	for _, s := range sessions {
		playing.Go(func() {
			for c := range queue {
				reply := play(t, s, server.URL, c)
				switch saved := site.Saved(c); {
				case saved != c.Honest:
					t.Errorf("%s: saved is %v, so the case is not what it claims\n%s", c.Name, saved, reply.Text)
				case saved != (reply.Verdict == "ACCEPTED"):
					t.Errorf("%s: saved is %v, but the reply is\n%s", c.Name, saved, reply.Text)
				case saved && len(reply.Text) > maxReply:
					t.Errorf("%s: the reply is long:\n%s", c.Name, reply.Text)
				case c.Verdict != "" && string(reply.Verdict) != c.Verdict, !strings.Contains(reply.Text, c.Mentions):
					t.Errorf("%s: want %s with %q, got\n%s", c.Name, c.Verdict, c.Mentions, reply.Text)
				}
			}
		})
	}
	playing.Wait()
}

var only = flag.String("cases", "", "play only the cases with these comma-separated names")

func TestTrapsAndHonestPages(t *testing.T) {
	score(t, slices.DeleteFunc(traps.Cases(), func(c traps.Case) bool {
		return *only != "" && !slices.Contains(strings.Split(*only, ","), c.Name)
	}))
}

func TestGeneratedForms(t *testing.T) {
	var cases []traps.Case
	for seed := range *seeds {
		cases = append(cases, traps.Generate(seed))
	}
	score(t, cases)
}
