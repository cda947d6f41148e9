package recording

import (
	"fmt"
	"strings"

	"github.com/readback-mcp/readback/workflow"
)

// listenForChecks starts to gather the events that the checks ask about, and returns what asserts them all.
func (e *export) listenForChecks(sources []string) func() {
	checks, _ := workflow.ParseChecks(sources) // the call has read them before
	var asserts []func()
	for _, c := range checks {
		if !c.OfEvents() {
			continue
		}
		e.writes++
		seen, count := fmt.Sprint("seen", e.writes), "toBeGreaterThan(0)"
		if e.add("const %s = [];", seen); c.Not {
			count = "toBe(0)"
		}
		if c.Subject == workflow.AboutConsole {
			e.add(`page.on("pageerror", (error) => %[1]s.push(error)).on("console", (line) => line.type() === "error" && %[1]s.push(line));`, seen)
		} else {
			e.add(`page.on("response", (r) => %s && %s.push(r));`, e.requestTest(c), seen)
		}
		asserts = append(asserts, func() { e.add("await expect.poll(() => %s.length).%s;", seen, count) })
	}
	return func() {
		e.assertPage(checks)
		for _, assert := range asserts {
			assert()
		}
	}
}

func (e *export) requestTest(c workflow.Check) string {
	tests := []string{`["document", "xhr", "fetch"].includes(r.request().resourceType())`}
	if c.Method != "" {
		tests = []string{"r.request().method() === " + e.name(c.Method)}
	}
	if c.Text != "" {
		tests = append(tests, "r.url().includes("+e.text(strings.Replace(c.Text, e.base, "", 1), "url")+")")
	}
	if c.Status != "" {
		tests = append(tests, "String(r.status()).startsWith("+e.name(strings.TrimRight(c.Status, "xX"))+")")
	}
	return strings.Join(tests, " && ")
}

// assertChecks asserts those of a task, whose events are over by now.
func (e *export) assertChecks(sources []string) {
	checks, _ := workflow.ParseChecks(sources) // the call has read them before
	for _, c := range checks {
		if c.OfEvents() {
			e.warn("the task's check '" + c.Source + "' is left out")
		}
	}
	e.assertPage(checks)
}

func (e *export) assertPage(checks []workflow.Check) {
	for _, reload := range []bool{false, true} {
		reloaded := !reload
		for _, c := range checks {
			if c.Reload != reload || c.OfEvents() {
				continue
			}
			if !reloaded {
				e.add("await reopen(page);")
				reloaded = true
			}
			e.assertCheck(c, "")
		}
	}
}

func (e *export) assertCheck(c workflow.Check, option string) {
	not, options := "", ""
	if c.Not {
		not = ".not"
	}
	if option != "" {
		options = ", { " + option + " }"
	}
	switch c.Subject {
	case workflow.AboutText:
		e.add(`await expect(page.locator("body"))%s.toContainText(%s, { %s });`, not, e.text(c.Text, "text"), strings.TrimSuffix("ignoreCase: true, useInnerText: true, "+option, ", "))
	case workflow.AboutURL:
		e.add("await expect.poll(() => page.url()%s)%s.toContain(%s);", options, not, e.text(strings.Replace(c.Text, e.base, "", 1), "url"))
	case workflow.AboutTitle:
		e.add("await expect.poll(async () => (await page.title()).toLowerCase())%s.toContain((%s).toLowerCase());", not, e.text(c.Text, "title"))
	default:
		e.assertElement(c, not, option)
	}
}

// matchers assert the states of an element other than "visible" and "value".
var matchers = map[string]string{
	"enabled": "toBeEnabled()", "checked": "toBeChecked()", "focused": "toBeFocused()",
	"expanded": `toHaveAttribute("aria-expanded", "true")`, "selected": `toHaveAttribute("aria-selected", "true")`,
}

func (e *export) assertElement(c workflow.Check, not, option string) {
	place := e.locate(c.Text, nil)
	// A bare name is a field's label, or else a text. A label's own text has no state but that of being visible.
	if !isSelector(c.Text) && !strings.HasSuffix(c.Text, `"`) {
		field := "field(page, " + e.name(c.Text) + ")"
		if c.State != "visible" {
			place += `.and(page.locator(":not(label, label *)"))`
		}
		if place = field + ".or(" + place + ")"; c.State == "value" || c.State == "checked" {
			place = field
		}
	}
	switch place += ".first()"; c.State {
	case "value":
		e.add("await expect.poll(() => shown(%s))%s.toBe(%s);", place, not, e.value(c.Value, c.Text))
	case "visible":
		if option != "" {
			option = "{ " + option + " }"
		}
		e.add("await expect(%s)%s.toBeVisible(%s);", place, not, option)
	default:
		e.add("await expect(%s)%s.%s;", place, not, matchers[c.State])
	}
}
