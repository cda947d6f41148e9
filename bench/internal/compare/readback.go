package compare

import (
	"os/exec"
	"path/filepath"

	"github.com/readback-mcp/readback/bench/internal/client"
)

const ours = "readback"

// readback runs with its default settings, and so with every check.
func readback() contestant {
	navigate := func(url string) []call { return one("navigate", args{"url": url}) }
	return contestant{
		name:    ours,
		server:  readbackServer,
		leanest: []string{"--tools", "lean"},
		visit:   navigate,
		open:    navigate,
		read:    func(url string) []call { return one("read", args{"url": url}) },
		submit: func(s step) []call {
			var pairs []string
			for _, f := range s.fields {
				pairs = append(pairs, f.label, f.value)
			}
			return one("form_fill", args{"fields": client.Fields(pairs...), "submit": true})
		},
		row:       one("snapshot", args{"query": rowKey}),
		rowScript: one("eval", args{"expression": findRow}),
		snapshot:  one("snapshot", args{}),
	}
}

func readbackServer(s stage, flags ...string) (*exec.Cmd, error) {
	home := filepath.Join(s.home, "readback")
	server, err := client.Readback(s.Readback, home, append(flags, "--chrome-path", s.chrome)...)
	if err != nil {
		return nil, err
	}
	return s.isolate(server, "READBACK_HOME="+home), nil
}
