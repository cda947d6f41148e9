package compare

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/readback-mcp/readback/bench/internal/client"
)

type args = client.Args

// call is one use of a tool.
type call struct {
	tool string
	args args
}

// contestant is a server, and the cheapest calls known for each job.
type contestant struct {
	name   string
	server func(s stage, flags ...string) (*exec.Cmd, error)
	// leanest are the flags for its smallest set of tools, if it has a smaller one.
	leanest []string
	// visit opens a page, and open also shows its form.
	visit, open, read func(url string) []call
	// submit fills the fields, presses the button and shows the outcome.
	submit func(step) []call
	// act takes a turn in the real app at that address.
	act func(base string, t turn) []call
	// row finds a row of the open table by the tools meant for that, and rowScript by JavaScript.
	row, rowScript, snapshot, close []call
}

func contestants() []contestant {
	return []contestant{readback(), playwright(), devtools(), agentBrowser("agent-browser", false), agentBrowser("agent-browser-200ms", true)}
}

// Names lists the contestants.
func Names() (names []string) {
	for _, c := range contestants() {
		names = append(names, c.name)
	}
	return names
}

func one(tool string, arguments args) []call { return []call{{tool, arguments}} }

// js writes a value as a JavaScript literal.
func js(value any) string {
	literal, _ := json.Marshal(value) // strings and lists of them
	return string(literal)
}

// findRow is an expression for the table's header and the wanted row.
var findRow = `[...document.querySelectorAll("tr")].filter((row, i) => !i || row.innerText.includes(` + js(rowKey) + `)).map((row) => row.innerText).join("\n")`

// doubleClick is a script for those who have no double click that pages recognise by its two presses.
func doubleClick(selector string) string {
	return `for (const type of ["mousedown", "mouseup", "click", "mousedown", "mouseup", "click", "dblclick"]) document.querySelector(` +
		js(selector) + `).dispatchEvent(new MouseEvent(type, {bubbles: true, cancelable: true})); `
}

// stage is where one run of one server takes place.
type stage struct {
	Options
	// home is private to the run, and chrome is the script that stands in for the browser.
	home, chrome string
}

// Every contestant starts Chrome through this script, which leaves it no way
// out of the machine. Chrome heeds only the last --disable-features.
const chromeScript = `#!/bin/sh
off=AutofillServerCommunication,NetworkTimeServiceQuerying,OptimizationHints
for word do
  case $word in --disable-features=*) off="$off,${word#*=}" ;; esac
done
exec %s "$@" %s --disable-features="$off" \
  --host-resolver-rules='MAP * ~NOTFOUND , EXCLUDE 127.0.0.1 , EXCLUDE localhost' \
  --disable-background-networking --disable-component-update --disable-sync --no-first-run --disable-quic \
  --component-updater=url-source=about:blank
`

func newStage(options Options) (stage, error) {
	home, err := os.MkdirTemp("", "cmp") // short, since it holds sockets
	if err != nil {
		return stage{}, err
	}
	s := stage{options, home, filepath.Join(home, "chrome")}
	sandbox := ""
	if os.Geteuid() == 0 {
		sandbox = "--no-sandbox"
	}
	quoted := "'" + strings.ReplaceAll(options.Chrome, "'", `'\''`) + "'"
	return s, os.WriteFile(s.chrome, fmt.Appendf(nil, chromeScript, quoted, sandbox), 0o700)
}

// isolate gives a server a private home and none of the caller's settings, such as a proxy.
func (s stage) isolate(server *exec.Cmd, variables ...string) *exec.Cmd {
	server.Dir = s.home
	server.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.home, "TMPDIR=" + s.home}, variables...)
	return server
}

// installed returns the path of a file of the peers' packages.
func (s stage) installed(file string) (string, error) {
	path, err := filepath.Abs(filepath.Join(s.Peers, "node_modules", file))
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		return "", fmt.Errorf("%w. Run npm ci --ignore-scripts in %s", err, s.Peers)
	}
	return path, nil
}

// exchange is what some calls cost and showed.
type exchange struct {
	calls   int
	elapsed time.Duration
	client.Reply
}

func (e *exchange) add(other exchange) {
	e.calls += other.calls
	e.elapsed += other.elapsed
	e.Text += other.Text
	e.IsError = e.IsError || other.IsError
}

// session is a running server. After an error its calls return nothing.
type session struct {
	stage
	client *client.Client
	ctx    context.Context
	err    error
}

func (s *session) do(calls []call) (total exchange) {
	for _, c := range calls {
		if s.err != nil {
			break
		}
		start := time.Now()
		reply, err := s.client.Call(s.ctx, c.tool, c.args)
		elapsed := time.Since(start)
		fmt.Fprintf(s.Transcript, "> %s %s (%d ms)\n%s\n", c.tool, js(c.args), elapsed.Milliseconds(), reply.Text)
		if s.err = err; total.calls > 0 {
			reply.Text = "\n" + reply.Text
		}
		total.add(exchange{1, elapsed, reply})
	}
	return total
}
