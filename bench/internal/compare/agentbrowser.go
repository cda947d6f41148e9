package compare

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
)

// agentBrowser is driven by its batch tool. It does not wait by itself, so a
// batch either pauses for 200 ms or waits for what it is told will come.
func agentBrowser(name string, pauses bool) contestant {
	type command = []string
	batch := func(commands ...command) []call {
		return one("agent_browser_batch", args{"commands": commands, "bail": true})
	}
	wait := func(condition ...string) command {
		if pauses {
			return command{"wait", "200"}
		}
		return append(command{"wait"}, condition...)
	}
	date := regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)
	return contestant{
		name: name,
		server: func(s stage, flags ...string) (*exec.Cmd, error) {
			path, err := s.installed("agent-browser/bin/agent-browser-linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1))
			if err == nil {
				err = os.Chmod(path, 0o755) // the package leaves this to its install script
			}
			if flags == nil {
				flags = []string{"--tools", "core,debug"} // batch is in the second set
			}
			return s.isolate(exec.Command(path, append([]string{"mcp"}, flags...)...),
				"AGENT_BROWSER_NO_VERSION_CHECK=1", "AGENT_BROWSER_EXECUTABLE_PATH="+s.chrome, "AGENT_BROWSER_SOCKET_DIR="+s.home), err
		},
		leanest: []string{"--tools", "core"},
		visit:   func(url string) []call { return one("agent_browser_open", args{"url": url}) },
		open:    func(url string) []call { return batch(command{"open", url}, command{"snapshot", "-i"}) },
		read:    func(url string) []call { return one("agent_browser_read", args{"url": url}) },
		submit: func(s step) []call {
			var commands []command
			for _, f := range s.fields {
				switch {
				case date.MatchString(f.value): // its fill leaves a date field empty
					commands = append(commands, command{"eval", "document.querySelector(" + js(f.selector()) + ").value = " + js(f.value)})
				case f.kind == text:
					commands = append(commands, command{"fill", f.selector(), f.value})
				case f.kind == lateChoice:
					commands = append(commands, wait(f.selector()+":enabled"), command{"select", f.selector(), f.wire})
				case f.kind == choice:
					commands = append(commands, command{"select", f.selector(), f.wire})
				default:
					commands = append(commands, command{"check", f.selector()})
				}
			}
			return batch(append(commands, command{"click", "button"}, wait("--text", s.outcome), command{"snapshot", "-c"})...)
		},
		// No fixed pause suits a real app, so here both wait for the outcome.
		act:       func(base string, t turn) []call { return batch(agentBrowserTurn(base, t)...) },
		row:       one("agent_browser_get_text", args{"selector": "table"}),
		rowScript: one("agent_browser_eval", args{"script": findRow}),
		snapshot:  one("agent_browser_snapshot", args{"interactive": false, "compact": true}),
		close:     one("agent_browser_close", args{}),
	}
}

func agentBrowserTurn(base string, t turn) (commands [][]string) {
	add := func(words ...string) { commands = append(commands, words) }
	for _, f := range t.fields {
		add("fill", f.selector, f.value)
	}
	switch {
	case t.path != "":
		add("open", base+t.path)
	case t.double:
		add("eval", doubleClick(t.button.selector))
	case t.shaded: // its click fails at once on a covered button
		add("wait", "--fn", `(b => { const r = b.getBoundingClientRect(); return b.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)) })(document.querySelector(`+js(t.button.selector)+`))`)
		fallthrough
	default:
		add("click", t.button.selector)
	}
	add("wait", "--text", t.outcome)
	if t.last {
		add("get", "text", t.region)
	} else {
		add("snapshot", "-i", "-s", t.region)
	}
	return commands
}
