package recording

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// namedRoles are those by which Playwright finds an element under the name that we do.
var namedRoles = []string{"button", "link", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "option", "checkbox", "radio", "switch", "treeitem", "heading"}

func isSelector(target string) bool {
	return strings.HasPrefix(target, "css=") || strings.HasPrefix(target, "xpath=")
}

// locate writes a locator for a target, with what it was found to be if that is known.
func (e *export) locate(target string, found *browser.Description) string {
	role, name := "", target
	if word, quoted, _ := strings.Cut(target, " "); strings.HasPrefix(quoted, `"`) {
		if plain, err := strconv.Unquote(quoted); err == nil {
			role, name = word, plain
		}
	}
	if found != nil && found.Name != "" {
		role, name = found.Role, found.Name
	}
	switch {
	case isSelector(target):
		return "page.locator(" + e.text(target, "target") + ").filter({ visible: true })"
	case slices.Contains([]string{"textbox", "searchbox", "combobox", "spinbutton"}, role):
		return "field(page, " + e.name(name) + ")"
	case role == "link": // several to one place are one target
		return e.byRole(role, name) + ".first()"
	case slices.Contains(namedRoles, role):
		return e.byRole(role, name)
	}
	return "page.getByText(" + e.text(name, "target") + ", { exact: true }).filter({ visible: true })"
}

func (e *export) byRole(role, name string) string {
	return fmt.Sprintf("page.getByRole(%s, { name: %s, exact: true })", e.quote(role), e.text(name, "target"))
}

// typed writes a value. What the vault or memory would supply comes from a variable.
func (e *export) typed(text, label string) string {
	if strings.Contains(text, "{{secret:") || strings.Contains(text, "{{fact:") {
		return e.variable(text, label)
	}
	return e.value(text, label)
}

func (e *export) texts(values []string, label string) string {
	var written []string
	for _, value := range values {
		written = append(written, e.typed(value, label))
	}
	return "[" + strings.Join(written, ", ") + "]"
}

func (e *export) click(a *action) {
	var options []string
	if a.args["count"] != nil {
		options = append(options, fmt.Sprint("clickCount: ", a.args["count"]))
	}
	if a.text("button") != "" {
		options = append(options, "button: "+e.name(a.text("button")))
	}
	if keys := a.list("modifiers"); keys != nil {
		options = append(options, "modifiers: "+e.texts(keys, "keys"))
	}
	with := ""
	if options != nil {
		with = "{ " + strings.Join(options, ", ") + " }"
	}
	if files := a.list("files"); files != nil {
		e.add(`page.once("filechooser", (chooser) => chooser.setFiles(%s));`, e.texts(files, "file"))
	}
	if a.text("target") == "" {
		e.add("await page.mouse.click(%v, %v, %s);", a.args["x"], a.args["y"], cmp.Or(with, "{}"))
	} else {
		e.add("await %s.click(%s);", e.locate(a.text("target"), a.Element), with)
	}
}

func (e *export) press(a *action) {
	if target := a.text("target"); isSelector(target) {
		e.add("await %s.focus();", e.locate(target, nil))
	} else if target != "" {
		e.add("await field(page, %s).or(%s).first().focus();", e.name(target), e.locate(target, nil))
	}
	keys := strings.Split(a.text("key"), "+")
	for i, key := range keys {
		if len(key) > 1 {
			keys[i] = cmp.Or(map[string]string{"mod": "ControlOrMeta", "ctrl": "Control", "esc": "Escape"}[strings.ToLower(key)], strings.ToUpper(key[:1])+key[1:])
		}
	}
	loop := ""
	if a.args["times"] != nil {
		loop = fmt.Sprintf("for (let i = 0; i < %v; i++) ", a.args["times"])
	}
	e.add("%sawait page.keyboard.press(%s);", loop, e.name(strings.Join(keys, "+")))
}

func (e *export) scroll(a *action) {
	if target := a.text("target"); target != "" {
		e.add("await %s.hover();", e.locate(target, a.Element))
	}
	if a.text("target") == "" || a.text("direction") != "" {
		moves := map[string]string{"up": "0, -720", "left": "-1280, 0", "right": "1280, 0", "top": "0, -1e6", "bottom": "0, 1e6"}
		e.add("await page.mouse.wheel(%s);", cmp.Or(moves[a.text("direction")], fmt.Sprintf("0, 720 * %v", cmp.Or(a.args["pages"], any(1)))))
	}
}

func (e *export) wait(a *action) {
	seconds := fmt.Sprint(cmp.Or(a.args["seconds"], any(10)), " * 1000")
	var checks []workflow.Check
	for name, subject := range map[string]workflow.Subject{"text": workflow.AboutText, "target": workflow.AboutElement, "url": workflow.AboutURL} {
		if a.text(name) != "" {
			checks = append(checks, workflow.Check{Subject: subject, Text: a.text(name), State: "visible", Not: a.is("gone")})
		}
	}
	slices.SortFunc(checks, func(a, b workflow.Check) int { return cmp.Compare(a.Subject, b.Subject) })
	for _, check := range checks {
		e.assertCheck(check, "timeout: "+seconds)
	}
	if checks == nil {
		e.add("await page.waitForTimeout(%s);", seconds)
	}
}

func (e *export) submit(a *action) {
	if a.is("confirm") {
		e.add(`page.once("dialog", (dialog) => dialog.accept());`)
	}
	switch given := a.text("button"); {
	case isSelector(given):
		e.add("await %s.click();", e.locate(given, nil))
	case a.Submit == nil || a.Submit.Button == "":
		e.add(`await page.keyboard.press("Enter");`)
	default:
		e.add("await %s.click();", e.byRole("button", a.Submit.Button))
	}
}
