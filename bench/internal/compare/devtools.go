package compare

import (
	"fmt"
	"os/exec"
)

// devtools is scripted through evaluate_script, which sets all fields in one step.
func devtools() contestant {
	onPage := func(tool string, arguments args) call {
		arguments["pageId"] = 1
		return call{tool, arguments}
	}
	script := func(source string) call { return onPage("evaluate_script", args{"function": source}) }
	navigate := func(url string) call { return onPage("navigate_page", args{"url": url}) }
	snapshot := onPage("take_snapshot", args{})
	return contestant{
		name: "devtools",
		server: func(s stage, flags ...string) (*exec.Cmd, error) {
			path, err := s.installed("chrome-devtools-mcp/build/src/bin/chrome-devtools-mcp.js")
			words := []string{path, "--headless", "--isolated", "--executablePath", s.chrome, "--no-usage-statistics", "--no-performance-crux"}
			return s.isolate(exec.Command("node", append(words, flags...)...), "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1"), err
		},
		leanest: []string{"--slim"},
		visit:   func(url string) []call { return []call{navigate(url)} },
		open:    func(url string) []call { return []call{navigate(url), snapshot} },
		read:    func(url string) []call { return []call{navigate(url), script("() => document.body.innerText")} },
		submit: func(s step) []call {
			body := `const $ = (css) => document.querySelector(css);
const set = (field, value) => { field.value = value; for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {bubbles: true})); };`
			for _, f := range s.fields {
				element := "$(" + js(f.selector()) + ")"
				switch f.kind {
				case lateChoice:
					body += fmt.Sprintf("while (%s.disabled) await new Promise(requestAnimationFrame); ", element)
					fallthrough
				case text, choice:
					body += fmt.Sprintf("set(%s, %s); ", element, js(f.wire))
				case tick, radio:
					body += element + ".click(); "
				}
			}
			return []call{script("async () => { " + body + `$("button").click(); }`), onPage("wait_for", args{"text": []string{s.outcome}})}
		},
		row:       []call{snapshot},
		rowScript: []call{script("() => " + findRow)},
		snapshot:  []call{snapshot},
	}
}
