package recording

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/script"
	"github.com/readback-mcp/readback/memory/vault"
	"github.com/readback-mcp/readback/workflow"
)

// namedRoles are those by which Playwright finds an element under the name that we do.
var namedRoles = []string{"button", "link", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "option", "checkbox", "radio", "switch", "treeitem", "heading"}

func isSelector(target string) bool {
	return strings.HasPrefix(target, "css=") || strings.HasPrefix(target, "xpath=")
}

// splitRow takes apart a target such as `Mug / Delete` or `button "Delete" near "Mug"`.
func splitRow(target string) (row, own string, ok bool) {
	if isSelector(target) {
		return "", "", false
	}
	if own, row, ok = strings.Cut(target, ` near "`); ok {
		return strings.TrimSuffix(row, `"`), own, true
	}
	if at := strings.LastIndex(target, " / "); at > 0 {
		return target[:at], target[at+len(" / "):], true
	}
	return "", "", false
}

// locate writes a locator for a target, with what it was found to be if that is known.
func (e *export) locate(target string, found *browser.Description) string {
	row, own, ok := splitRow(target)
	if !ok || found != nil && strings.Contains(found.Name, " / ") { // "Yes / No" is a name first
		return e.locateAnywhere(target, found)
	}
	control := strings.TrimSuffix(e.locateAnywhere(own, found), ".first()")
	if found != nil && own == found.Role {
		control = "page.getByRole(" + e.quote(own) + ")"
	}
	return "inRow(page, " + e.text(row, "target") + ", " + control + ")"
}

func (e *export) locateAnywhere(target string, found *browser.Description) string {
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

// reach makes a locator look into frames, if the step may have acted in one.
func (e *export) reach(locator string) string {
	if e.framed {
		return "(await anyFrame(page, (page) => " + locator + "))"
	}
	return locator
}

func (e *export) byRole(role, name string) string {
	return fmt.Sprintf("page.getByRole(%s, { name: named(%s) })", e.quote(role), e.text(name, "target"))
}

// typed writes a value. What the vault or memory would supply comes from a variable.
func (e *export) typed(text, label string) string {
	if match := script.VaultSecret.FindStringSubmatch(text); match != nil && match[0] == text {
		if name, part := vault.SplitName(match[1]); part != "totp" {
			return e.credential(name, part)
		}
	}
	if script.VaultSecret.MatchString(text) || strings.Contains(text, "{{fact:") {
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

func (e *export) files(names []string) string {
	list := e.texts(names, "file")
	return "upload(" + list[1:len(list)-1] + ")"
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
		e.add(`page.once("filechooser", (chooser) => chooser.setFiles(%s));`, e.files(files))
	}
	switch {
	case a.text("target") == "":
		e.add("await page.mouse.click(%v, %v, %s);", a.args["x"], a.args["y"], cmp.Or(with, "{}"))
	case with == "" && a.Element != nil && (a.Element.Role == "checkbox" || a.Element.Role == "radio"):
		e.add("await toggle(%s);", e.reach(e.locate(a.text("target"), a.Element)))
	default:
		e.add("await %s.click(%s);", e.reach(e.locate(a.text("target"), a.Element)), with)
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
	switch given := a.text("button"); {
	case isSelector(given):
		e.add("await %s.click();", e.reach(e.locate(given, nil)))
	case a.Submit == nil || a.Submit.Button == "":
		e.add(`await page.keyboard.press("Enter");`)
	default:
		e.add("await %s.click();", e.reach(e.byRole("button", a.Submit.Button)))
	}
}
