package recording

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/readback-mcp/readback/mcpserver/internal/script"
)

const lineWidth = 110

// argumentOrder is that in which a call reads best. Others stand between the two groups, by name.
var argumentOrder = map[string]int{"url": -3, "action": -3, "goal": -2, "values": -1, "expect": 1, "confirm": 2}

func (w *writer) starlark(actions []*action) string {
	w.quote = quoteStarlark
	var lines []string
	for _, a := range actions {
		lines = append(lines, w.call(a))
	}
	head := "# Run with: readback test FILE\n"
	if len(w.variables) > 0 {
		head += "# It needs the variables " + strings.Join(w.variables, ", ") + ".\n"
	}
	for _, name := range credentialsOf(actions) {
		head += fmt.Sprintf("# With another base, or no vault, set %s and %s.\n", script.CredentialVariable(name, "username"), script.CredentialVariable(name, "password"))
	}
	if slices.ContainsFunc(actions, (*action).uploads) {
		head += "# Give the folder of its files with --upload-dir.\n"
	}
	if w.base != "" {
		head += "base(" + w.quote(w.base) + ")\n"
	}
	return head + "\n" + strings.Join(lines, "\n") + "\n"
}

// credentialsOf returns the names of those that the actions take from the vault.
func credentialsOf(actions []*action) (names []string) {
	for _, a := range actions {
		names = append(names, a.credentials...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// quoteStarlark takes single quotes where they spare escapes, as in 'button "Save"'.
func quoteStarlark(text string) string {
	quoted := syntax.Quote(strings.ToValidUTF8(text, "\uFFFD"), false)
	if strings.Contains(text, `"`) && !strings.ContainsAny(text, `'\`) {
		return "'" + strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`) + "'"
	}
	return quoted
}

func (w *writer) call(a *action) string {
	written := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(a.args)) {
		switch value := a.args[name]; {
		case value == nil:
		case name == "url" && a.spec.Name != "wait_for", name == "open", name == "origin":
			written[name] = w.text(w.address(a, name), "url")
		case name == "url":
			written[name] = w.text(strings.Replace(a.text(name), w.base, "", 1), name)
		case name == "text" && a.spec.Name != "wait_for":
			written[name] = w.value(a.text(name), cmp.Or(a.text("target"), name))
		default:
			written[name] = w.literal(value, name)
		}
	}
	if len(a.fields) > 0 {
		written["values"] = w.values(a.fields)
	}
	var parts []string
	for _, name := range a.spec.Positional {
		if written[name] == "" || !slices.Contains([]string{"url", "target", "text", "key", "name", "expression", "from", "to"}, name) {
			break
		}
		parts = append(parts, written[name])
		delete(written, name)
	}
	for _, name := range slices.SortedFunc(maps.Keys(written), func(a, b string) int {
		return cmp.Or(argumentOrder[a]-argumentOrder[b], strings.Compare(a, b))
	}) {
		parts = append(parts, script.Keyword(name)+"="+written[name])
	}
	if a.want != "" {
		parts = append(parts, "want="+w.quote(string(a.want)))
	}
	return a.spec.Name + enclose("(", parts, ")")
}

// address is an argument's, relative to the base. A mock's path stands for that path on any site.
func (w *writer) address(a *action, name string) string {
	if address := a.text(name); a.spec.Name == "mock" && strings.HasPrefix(address, w.base+"/") {
		return strings.TrimPrefix(address, w.base)
	} else if a.spec.Name == "mock" {
		return address
	}
	return w.relative(a.text(name), a.page)
}

func (w *writer) values(fields []field) string {
	var pairs []string
	for i, f := range fields {
		if slices.ContainsFunc(fields[i+1:], func(later field) bool { return later.label == f.label }) {
			continue // a dict takes a key once
		}
		pairs = append(pairs, w.name(f.label)+": "+w.entered(f))
	}
	return enclose("{", pairs, "}")
}

// entered writes a field's value, or the list of them.
func (w *writer) entered(f field) string {
	var values []string
	for _, value := range f.values {
		values = append(values, w.value(value, f.label))
	}
	if len(values) == 1 {
		return values[0]
	}
	return "[" + strings.Join(values, ", ") + "]"
}

func (w *writer) literal(value any, label string) string {
	var parts []string
	switch value := value.(type) {
	case nil:
		return "None"
	case bool:
		return map[bool]string{true: "True", false: "False"}[value]
	case string:
		if label == "set" {
			return w.header(value)
		}
		if label == "expect" || label == "checks" {
			value = strings.ReplaceAll(value, w.base+"/", "/")
		}
		return w.text(value, label)
	case []any:
		for _, item := range value {
			parts = append(parts, w.literal(item, label))
		}
		return enclose("[", parts, "]")
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, w.name(key)+": "+w.literal(value[key], key))
		}
		return enclose("{", parts, "}")
	}
	return fmt.Sprint(value)
}

// header writes a line for the headers tool, in which only the token is a variable.
func (w *writer) header(line string) string {
	name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
	at := strings.LastIndex(value, " ") + 1
	if token := value[at:]; w.secrets.Holds(token) {
		return w.name(name+":"+value[:at]) + " + " + w.variable(token, name)
	}
	return w.text(line, name)
}

// enclose lists parts on one line if they fit, and otherwise on one each.
func enclose(open string, parts []string, end string) string {
	if line := strings.Join(parts, ", "); len(line) < lineWidth && !strings.Contains(line, "\n") {
		return open + line + end
	}
	return open + strings.ReplaceAll("\n"+strings.Join(parts, ",\n")+",", "\n", "\n    ") + "\n" + end
}
