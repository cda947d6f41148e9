package compare

import (
	"fmt"
	"os/exec"
)

// playwright is scripted through its code tool, with no pause after actions and
// neither echoed code nor unasked snapshots in its replies.
func playwright() contestant {
	script := func(body string) []call {
		return one("browser_run_code_unsafe", args{"code": "async (page) => { " + body + " }"})
	}
	const show = `return await page.locator("body").ariaSnapshot();`
	return contestant{
		name: "playwright",
		server: func(s stage, _ ...string) (*exec.Cmd, error) {
			path, err := s.installed("@playwright/mcp/cli.js")
			return s.isolate(exec.Command("node", path, "--headless", "--isolated", "--executable-path", s.chrome,
				"--timeout-settle", "0", "--codegen", "none", "--snapshot-mode", "none")), err
		},
		visit: func(url string) []call { return one("browser_navigate", args{"url": url}) },
		open:  func(url string) []call { return script("await page.goto(" + js(url) + "); " + show) },
		read: func(url string) []call {
			return script("await page.goto(" + js(url) + `); return await page.innerText("body");`)
		},
		submit: func(s step) []call {
			var body string
			for _, f := range s.fields {
				switch f.kind {
				case text:
					body += fmt.Sprintf("await page.fill(%s, %s); ", js(f.selector()), js(f.value))
				case choice, lateChoice:
					body += fmt.Sprintf("await page.selectOption(%s, %s); ", js(f.selector()), js(f.wire))
				case tick, radio:
					body += fmt.Sprintf("await page.check(%s); ", js(f.selector()))
				}
			}
			// Unlike a locator, which backs off between tries, this polls at every frame.
			return script(body + `await page.click("button"); await page.waitForFunction((text) => document.body?.innerText.includes(text), ` + js(s.outcome) + "); " + show)
		},
		act:       func(base string, t turn) []call { return script(playwrightTurn(base, t)) },
		row:       one("browser_find", args{"text": rowKey}),
		rowScript: one("browser_evaluate", args{"function": "() => " + findRow}),
		snapshot:  one("browser_snapshot", args{}),
	}
}

func playwrightTurn(base string, t turn) (body string) {
	for _, f := range t.fields {
		body += fmt.Sprintf("await page.fill(%s, %s); ", js(f.selector), js(f.value))
	}
	switch {
	case t.path != "":
		body += "await page.goto(" + js(base+t.path) + "); "
	case t.double:
		body += "await page.dblclick(" + js(t.button.selector) + "); "
	default:
		body += "await page.click(" + js(t.button.selector) + "); "
	}
	body += "await page.waitForFunction((text) => document.body?.innerText.includes(text), " + js(t.outcome) + "); "
	region := "return await page.locator(" + js(t.region) + ").first()"
	if t.last {
		return body + region + ".innerText();"
	}
	return body + region + ".ariaSnapshot();"
}
