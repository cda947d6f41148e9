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

// An export is a Playwright test in the making.
type export struct {
	*writer
	lines  []string
	writes int
	checks []string // of the open task
	// mocked is set if the flow has mocks, and answered while a call of dialog has yet to take effect.
	mocked, answered bool
	// framed is that of the step being written.
	framed bool
	pages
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
	if e.tabbed = slices.ContainsFunc(actions, usesTabs); e.tabbed {
		e.add("const tabs = {};")
	}
	for _, a := range actions {
		e.step(a)
	}
	body := strings.Join(e.lines, "\n")
	parts := []string{`import { test, expect } from "@playwright/test";`}
	if slices.ContainsFunc(actions, (*action).uploads) {
		parts[0] += "\n" + `import { resolve } from "node:path";`
		e.warn("set READBACK_UPLOAD_DIR to the folder of the files that it uploads")
	}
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
	e.framed = a.framed
	if e.turnTo(a.tab); a.spec.Name == "form_fill" && a.text("url") != "" {
		e.open(a)
	}
	// What only a press sends is listened for after the fields are filled, and an autosave before.
	presses := a.spec.Name == "form_fill" && a.submits() && a.Submit != nil && a.Submit.Button != ""
	if presses {
		e.fill(a)
	}
	defer e.confirm(a)()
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
		e.add("await reopen(page);")
	} else {
		e.add("await page.goto(%s);", e.text(e.address(a, "url"), "url"))
	}
}

func (e *export) act(a *action) {
	switch target := a.text("target"); a.spec.Name {
	case "navigate":
		e.open(a)
	case "back":
		e.add("await page.goBack();")
	case "click":
		e.click(a)
	case "hover":
		e.add("await %s.hover();", e.reach(e.locate(target, a.Element)))
	case "type":
		e.add("await %s.fill(%s);", e.reach(e.locate(target, a.Element)), e.typed(a.text("text"), target))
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
		e.answerDialog(answer)
		e.answered = true
	case "tabs":
		e.tabs(a)
	case "login":
		e.login(a)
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
		e.add("await page.waitForURL((url) => %s.test(decodeURIComponent(url.pathname)));", e.pathPattern(s.URL))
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
	segments := strings.Split(parsed.Path, "/") // in which an escaped slash is one too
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
