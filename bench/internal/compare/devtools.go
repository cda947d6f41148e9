package compare

import (
	"fmt"
	"os/exec"
)

const scriptHelpers = `const $ = (css) => document.querySelector(css);
const set = (field, value) => { field.value = value; for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {bubbles: true})); };`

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
			body := scriptHelpers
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
		act: func(base string, t turn) []call {
			see := fmt.Sprintf("while (!document.body?.innerText.includes(%s)) await new Promise(requestAnimationFrame); return document.querySelector(%s).innerText;", js(t.outcome), js(t.region))
			switch {
			case t.slow:
				return []call{navigate(base + t.path), onPage("wait_for", args{"text": []string{t.outcome}})}
			case t.path != "":
				return []call{navigate(base + t.path), snapshot}
			case t.leaves: // a script cannot outlive its document
				return []call{script(`async () => { const left = new Promise((done) => addEventListener("beforeunload", () => done())); ` + devtoolsTurn(t) + "await left; }"), script("async () => { " + see + " }")}
			}
			return []call{script("async () => { " + devtoolsTurn(t) + see + " }")}
		},
		row:       []call{snapshot},
		rowScript: []call{script("() => " + findRow)},
		snapshot:  []call{snapshot},
	}
}

func devtoolsTurn(t turn) string {
	body := scriptHelpers
	for _, f := range t.fields {
		body += fmt.Sprintf("set($(%s), %s); ", js(f.selector), js(f.value))
	}
	if t.double {
		return body + doubleClick(t.button.selector)
	}
	return body + "$(" + js(t.button.selector) + ").click(); "
}
