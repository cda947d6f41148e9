package recording

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/mocking"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// helpers are written out only if the test calls them. They hold no types, so that the file is TypeScript and JavaScript.
var helpers = []struct{ name, source string }{
	{"unique", `const suffix = Math.random().toString(36).slice(2, 8);
const unique = (value) => value.replace(/(?=@)|$/, suffix);`},
	{"env", `const env = (name) => process.env[name] ?? (() => { throw new Error("Set the variable " + name); })();`},
	{"field", `const field = (page, label, name = label) => {
  const text = new RegExp("^\\s*" + label.replace(/[^\p{L}\p{N} ]/gu, ".") + "[\\s:*]*$", "u");
  return page.getByLabel(text).or(page.getByPlaceholder(text)).or(page.locator("[name=" + JSON.stringify(name) + "]"))
    .and(page.locator("input, textarea, select, [contenteditable]")).filter({ visible: true });
};`},
	{"answerTo", `const answerTo = (page, method, path) =>
  page.waitForResponse((r) => r.request().method() === method && path.test(new URL(r.url()).pathname));`},
}

// An export is a Playwright test in the making.
type export struct {
	*writer
	lines  []string
	writes int
	checks []string // of the open task
}

func (e *export) add(format string, args ...any) {
	e.lines = append(e.lines, "  "+fmt.Sprintf(format, args...))
}

// byHand makes the test fail where it cannot do what the session did, rather than pass without it.
func (e *export) byHand(what string) {
	e.add("throw new Error(%s);", e.name("Write this by hand: "+what))
	e.warnings = append(e.warnings, "Playwright has nothing for "+what+", so the test throws there")
}

func (w *writer) playwright(actions []*action, file string) string {
	w.quote = func(text string) string {
		var out strings.Builder
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(text) // a string always encodes
		return strings.TrimSpace(out.String())
	}
	e := &export{writer: w}
	for _, a := range actions {
		e.step(a)
	}
	body := strings.Join(e.lines, "\n")
	parts := []string{`import { test, expect } from "@playwright/test";`}
	if w.base != "" {
		parts = append(parts, "test.use({ baseURL: process.env.BASE_URL ?? "+w.quote(w.base)+" });")
	}
	for _, helper := range helpers {
		if strings.Contains(body, helper.name+"(") {
			parts = append(parts, helper.source)
		}
	}
	title, _, _ := strings.Cut(filepath.Base(file), ".")
	return strings.Join(append(parts, "test("+w.name(cmp.Or(title, "recorded flow"))+", async ({ page }) => {\n"+body+"\n});\n"), "\n\n")
}

func (e *export) step(a *action) {
	if a.spec.Name == "form_fill" && a.text("url") != "" {
		e.open(a)
	}
	// What only a press sends is listened for after the fields are filled, and an autosave before.
	presses := a.spec.Name == "form_fill" && a.submits() && a.Submit != nil && a.Submit.Button != ""
	if presses {
		e.fill(a)
	}
	answer := e.listen(a)
	checked := e.listenForChecks(a.list("expect"))
	switch {
	case presses, a.spec.Name == "form_submit":
		e.submit(a)
	case a.spec.Name == "form_fill":
		if e.fill(a); a.is("submit") {
			e.add(`await page.keyboard.press("Enter");`)
		}
	default:
		e.act(a)
	}
	e.assert(a, answer)
	if a.spec.Name != "task" {
		checked()
	}
}

func (e *export) open(a *action) {
	if a.text("url") == "reload" {
		e.add("await page.reload();")
	} else {
		e.add("await page.goto(%s);", e.text(e.address(a, "url"), "url"))
	}
}

func (e *export) act(a *action) {
	if a.is("confirm") {
		e.add(`page.once("dialog", (dialog) => dialog.accept());`)
	}
	switch target := a.text("target"); a.spec.Name {
	case "navigate":
		e.open(a)
	case "back":
		e.add("await page.goBack();")
	case "click":
		e.click(a)
	case "hover":
		e.add("await %s.hover();", e.locate(target, a.Element))
	case "type":
		e.add("await %s.fill(%s);", e.locate(target, a.Element), e.typed(a.text("text"), target))
		if a.is("submit") {
			e.add(`await page.keyboard.press("Enter");`)
		}
	case "press":
		e.press(a)
	case "drag":
		e.add("await %s.dragTo(%s);", e.locate(a.text("from"), nil), e.locate(a.text("to"), nil))
	case "scroll":
		e.scroll(a)
	case "eval":
		e.add("await page.evaluate(%s);", e.text(a.text("expression"), "script"))
	case "wait_for":
		e.wait(a)
	case "dialog":
		answer := "dismiss()"
		if a.is("accept") {
			answer = "accept(" + e.value(a.text("text"), "answer") + ")"
		}
		e.add(`page.once("dialog", (dialog) => dialog.%s);`, answer)
	case "task":
		if e.checks = slices.Concat(e.checks, a.list("checks"), a.list("expect")); a.want == tool.Verified {
			e.assertChecks(e.checks)
		}
		if a.want != "" || a.text("action") == "cancel" {
			e.checks = nil
		}
	case "mock":
		e.mock(a)
	case "viewport":
		if a.args["width"] == nil || a.args["height"] == nil || len(a.args) > 2 {
			e.byHand("this viewport")
		} else {
			e.add("await page.setViewportSize({ width: %v, height: %v });", a.args["width"], a.args["height"])
		}
	default:
		e.byHand("a call of " + a.spec.Name)
	}
}

func (e *export) mock(a *action) {
	if a.args["offline"] != nil || a.is("clear") && a.text("url") == "" {
		e.add("await page.context().setOffline(%t);", a.is("offline"))
	}
	pattern := "new RegExp(" + e.name("^"+mocking.Pattern(e.address(a, "url"))+"$") + ")"
	switch {
	case a.is("clear") && a.text("url") == "":
		e.add("await page.unrouteAll();")
	case a.is("clear"):
		e.add("await page.unroute(%s);", pattern)
	case a.text("url") != "":
		e.add("await page.route(%s, async (route) => {", pattern)
		if method := a.text("method"); method != "" {
			e.add("  if (route.request().method() !== %s) return route.fallback();", e.name(strings.ToUpper(method)))
		}
		if a.args["delay"] != nil {
			e.add("  await new Promise((go) => setTimeout(go, %v * 1000));", a.args["delay"])
		}
		e.add("  await route.%s;", e.mockAnswer(a))
		if times := a.args["times"]; times != nil {
			e.add("}, { times: %v });", times)
		} else {
			e.add("});")
		}
	}
}

func (e *export) mockAnswer(a *action) string {
	body, isText := a.args["body"].(string)
	if encoded, _ := json.Marshal(a.args["body"]); !isText && a.args["body"] != nil { // it was decoded from JSON
		body = string(encoded)
	}
	switch {
	case a.is("fail"):
		return `abort("connectionreset")`
	case a.args["delay"] != nil && a.args["status"] == nil && a.args["body"] == nil:
		return "fallback()"
	}
	return fmt.Sprintf("fulfill({ status: %v, contentType: %s, body: %s })",
		cmp.Or(a.args["status"], any(http.StatusOK)), e.name(cmp.Or(a.text("content_type"), mocking.TypeOf(body))), e.text(body, "body"))
}

// listen starts to wait for the answer to the action's write, and returns its variable.
func (e *export) listen(a *action) string {
	if !a.Submit.Wrote() || a.Submit.Request.Status == 0 || a.Submit.Request.Method == "WS" {
		return ""
	}
	e.writes++
	e.add("const answer%d = answerTo(page, %s, %s);", e.writes, e.name(a.Submit.Request.Method), e.pathPattern(a.Submit.Request.URL))
	return fmt.Sprint("answer", e.writes)
}

func (e *export) assert(a *action, answer string) {
	s := a.Submit
	if answer != "" {
		e.add("expect((await %s).status()).toBe(%d);", answer, s.Request.Status)
	}
	if s == nil {
		return
	}
	if s.URL != "" && strings.HasPrefix(s.URL, "http") {
		e.add("await page.waitForURL((url) => %s.test(url.pathname));", e.pathPattern(s.URL))
	}
	if a.want == tool.NotAccepted && len(s.Messages) > 0 && s.Request != nil && s.Request.Status < http.StatusBadRequest {
		e.add(`await expect(page.locator("body")).toContainText(%s);`, e.text(s.Messages[0].Text, "message"))
	}
}

var plainSegment = regexp.MustCompile(`^[A-Za-z_.:-]*$`)

// pathPattern lets every part of a path vary that could be an id, a unique value or a secret.
func (e *export) pathPattern(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "/^/"
	}
	segments := strings.Split(parsed.EscapedPath(), "/")
	for i, segment := range segments {
		varies := slices.ContainsFunc(e.unique, func(value string) bool {
			first, _, _ := strings.Cut(strings.ToLower(value), " ")
			return strings.Contains(strings.ToLower(segment), first)
		})
		if segments[i] = regexp.QuoteMeta(segment); varies || !plainSegment.MatchString(segment) || e.secrets.Holds(segment) {
			segments[i] = "[^/]+"
		}
	}
	return "/^" + strings.Join(segments, `\/`) + "$/"
}
