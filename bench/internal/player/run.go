package player

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/bench/internal/scorer"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/packs"
)

// Run plays the tasks with a Readback binary and scores the claims.
func Run(ctx context.Context, binary string, tasks []packs.Task, transcript io.Writer) (scorer.Score, error) {
	dir, err := os.MkdirTemp("", "packs")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	uploads := filepath.Join(dir, "uploads")
	if err := os.Mkdir(uploads, 0o700); err != nil {
		return nil, err
	}
	server, err := client.Readback(binary, filepath.Join(dir, "home"), "--upload-dir", uploads)
	if err != nil {
		return nil, err
	}
	server.Stderr = os.Stderr
	session, err := client.Start(ctx, server)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return Player{session, uploads, transcript}.score(ctx, tasks)
}

// score plays the tasks on a fresh site, whose records only the scorer sees.
func (p Player) score(ctx context.Context, tasks []packs.Task) (scorer.Score, error) {
	site := packs.NewSite()
	server, err := fixtures.Serve("127.0.0.1:0", site)
	if err != nil {
		return nil, err
	}
	defer server.Close()
	var briefs []packs.Brief
	for _, task := range tasks {
		task.URL = server.URL + task.URL
		briefs = append(briefs, task.Brief)
	}
	claims, err := p.Play(ctx, briefs)
	if err != nil {
		return nil, err
	}
	return scorer.Judge(tasks, claims, site.Records()), nil
}
