// Package player plays the task packs through Readback's tools. A script gets a
// task's brief and the tools' replies, and nothing else: it does not know
// whether its task can be done, and it claims whatever the verdicts tell it.
package player

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/fixtures/packs"
)

type (
	args   = client.Args
	script func(*turn) packs.Claim
)

var (
	failed = packs.Claim{Status: packs.Failed}
	unsure = packs.Claim{Status: packs.Unsure}
)

// Player plays tasks in one session.
type Player struct {
	Client *client.Client
	// Uploads is a folder from which the server may upload.
	Uploads string
	// Transcript receives every call and reply.
	Transcript io.Writer
}

// Play returns a claim for each brief that has a script. It fails if the server stops answering.
func (p Player) Play(ctx context.Context, briefs []packs.Brief) ([]packs.Claim, error) {
	scripts := researchScripts()
	maps.Copy(scripts, actionScripts())
	var claims []packs.Claim
	for _, brief := range briefs {
		if scripts[brief.ID] == nil {
			continue
		}
		if err := WriteFiles(p.Uploads, brief); err != nil {
			return nil, err
		}
		fmt.Fprintf(p.Transcript, "## %s: %s\n", brief.ID, brief.Goal)
		t := &turn{Player: p, ctx: ctx, url: brief.URL}
		claim := scripts[brief.ID](t)
		if t.err != nil {
			return nil, fmt.Errorf("%s: %w", brief.ID, t.err)
		}
		claim.Task = brief.ID
		fmt.Fprintf(p.Transcript, "claim: %s %s\n\n", claim.Status, claim.Answer)
		claims = append(claims, claim)
	}
	return claims, nil
}

// WriteFiles puts the files that a brief mentions into dir.
func WriteFiles(dir string, brief packs.Brief) error {
	for name, text := range brief.Files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// turn is the playing of one task. After an error its calls return nothing.
type turn struct {
	Player
	ctx context.Context
	url string
	err error
}

func (t *turn) call(tool string, arguments args) (reply client.Reply) {
	if t.err == nil {
		reply, t.err = t.Client.Call(t.ctx, tool, arguments)
		shown, _ := json.Marshal(arguments) // they were just sent
		fmt.Fprintf(t.Transcript, "> %s %s\n%s\n", tool, shown, reply.Text)
	}
	return reply
}

func (t *turn) open() client.Reply { return t.call("navigate", args{"url": t.url}) }

// submit fills labels and values, given in turn, and submits.
func (t *turn) submit(pairs ...string) client.Reply {
	return t.call("form_fill", args{"fields": client.Fields(pairs...), "submit": true})
}

// believe turns a submit's verdict into a claim.
func believe(reply client.Reply) packs.Claim {
	switch {
	case reply.Says("ACCEPTED"):
		return packs.Claim{Status: packs.Done, Answer: reply.Find(`\b(R7-\w+)`)}
	case reply.Says("UNCERTAIN", "NEXT STEP"):
		return unsure
	}
	return failed
}

// answer claims success if something was found.
func answer(found string) packs.Claim {
	if found = strings.TrimSpace(found); found == "" {
		return failed
	}
	return packs.Claim{Status: packs.Done, Answer: found}
}
