package compare

import (
	"errors"
	"io"
	"os"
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
		act:       readbackTurn,
		row:       one("snapshot", args{"query": rowKey}),
		rowScript: one("eval", args{"expression": findRow}),
		snapshot:  one("snapshot", args{}),
	}
}

func readbackTurn(base string, t turn) (calls []call) {
	if t.path != "" {
		calls = one("navigate", args{"url": base + t.path})
	}
	if t.slow {
		calls = append(calls, call{"wait_for", args{"text": t.outcome}})
	}
	if t.fields != nil {
		var pairs []string
		for _, f := range t.fields {
			pairs = append(pairs, f.label, f.value)
		}
		calls = append(calls, call{"form_fill", args{"fields": client.Fields(pairs...), "submit": t.button.label == ""}})
	}
	switch {
	case t.double:
		calls = append(calls, call{"click", args{"target": t.button.label, "count": 2}})
	case t.button.label != "":
		calls = append(calls, call{"click", args{"target": t.button.label}})
	}
	return calls
}

func readbackServer(s stage, flags ...string) (*exec.Cmd, error) {
	home := filepath.Join(s.home, "readback")
	server, err := client.Readback(s.Readback, home, append(flags, "--chrome-path", s.chrome)...)
	if err != nil {
		return nil, err
	}
	return s.isolate(server, "READBACK_HOME="+home), nil
}

// install copies the binary to a new folder, as an installer would. The linker
// leaves its output in the page cache in pieces of a megabyte, which Linux maps
// whole, and that adds megabytes to the resident size that no installed copy has.
func install(binary string) (path string, err error) {
	if binary, err = exec.LookPath(binary); err != nil {
		return "", err
	}
	from, err := os.Open(binary)
	if err != nil {
		return "", err
	}
	defer from.Close()
	dir, err := os.MkdirTemp("", "installed")
	if err != nil {
		return "", err
	}
	to, err := os.OpenFile(filepath.Join(dir, ours), os.O_WRONLY|os.O_CREATE, 0o700)
	if err == nil {
		_, err = io.Copy(to, from)
		err = errors.Join(err, to.Close())
	}
	if err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	return to.Name(), nil
}
