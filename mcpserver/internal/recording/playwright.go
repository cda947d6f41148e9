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
    .or(page.getByRole("combobox", { name: text })).or(page.getByRole("textbox", { name: text }))
    .and(page.locator("input, textarea, select, [contenteditable], [role=combobox]")).filter({ visible: true });
};`},
	{"choices", `const choices = (page, role, label, name = label) =>
  page.getByRole("group", { name: label }).or(page.getByRole("radiogroup", { name: label })).getByRole(role)
    .or(page.getByRole(role).and(page.locator("[name=" + JSON.stringify(name) + "]")));`},
	{"shown", `const shown = (locator) => locator.evaluate((e) => Reflect.get(e, "selectedOptions")?.[0]?.label ?? Reflect.get(e, "value") ?? e.textContent);`},
	// Playwright's reload would send a form again, and its goto loads nothing if the address has a fragment.
	{"reopen", `const reopen = async (page, address = page.url()) => { await page.goto("about:blank"); await page.goto(address); };`},
	{"become", `const become = async (users, name) =>
  (users[name] ??= await (await users.default.context().browser().newContext()).newPage());`},
	{"answerTo", `const answerTo = (page, method, path) =>
  page.waitForResponse((r) => r.request().method() === method && path.test(new URL(r.url()).pathname));`},
}

// An export is a Playwright test in the making.
type export struct {
	*writer
	lines  []string
	writes int
	checks []string // of the open task
	// mocked is set if the flow has mocks, and switched once it has changed its identity.
	mocked, switched bool
}

func (e *export) add(format string, args ...any) {
	e.lines = append(e.lines, "  "+fmt.Sprintf(format, args...))
}

// byHand makes the test fail where it cannot do what the session did, rather than pass without it.
func (e *export) byHand(what string) {
	e.add("throw new Error(%s);", e.name("Write this by hand: "+what))
	e.warn("Playwright has nothing for " + what + ", so the test throws there")
}

func (e *export) warn(warning string) {
	if !slices.Contains(e.warnings, warning) {
		e.warnings = append(e.warnings, warning)
	}
}

func (w *writer) playwright(actions []*action, file string) string {
	w.quote = func(text string) string {
		var out strings.Builder
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(text) // a string always encodes
		return strings.TrimSpace(out.String())
	}
	e := &export{writer: w, mocked: slices.ContainsFunc(actions, func(a *action) bool { return a.spec.Name == "mock" })}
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
	case "identity":
		e.become(a)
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

// become leaves the rest to a person: an import's folder is not known, and Playwright's routes belong to one context.
func (e *export) become(a *action) {
	if len(a.args) > 1 || a.text("name") == "" || e.mocked {
		e.byHand("this call of identity")
		return
	}
	if !e.switched {
		e.add("const users = { default: page };")
	}
	e.switched = true
	e.add("page = await become(users, %s);", e.name(a.text("name")))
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
	if strings.HasPrefix(s.URL, "http") {
		e.add("await page.waitForURL((url) => %s.test(url.pathname));", e.pathPattern(s.URL))
	} else if s.Wrote() && a.want == tool.Accepted && a.args["expect"] == nil {
		e.warn("the export asserts only the status of " + s.Request.Method + " " + pathOf(s.Request.URL) + ", which a refusal may share: add an expect")
	}
	if a.want == tool.NotAccepted && len(s.Messages) > 0 && s.Request != nil && s.Request.Status < http.StatusBadRequest {
		e.add(`await expect(page.locator("body")).toContainText(%s);`, e.text(s.Messages[0].Text, "message"))
	}
}

func pathOf(address string) string {
	_, rest := splitOrigin(address)
	return rest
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
