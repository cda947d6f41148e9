package recording

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/script"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// A writer turns the strings of actions into expressions, which Starlark and JavaScript write alike.
// Every string of a script passes through it, so that none can hold a secret or end its quotes.
type writer struct {
	secrets *secrets.Set
	quote   func(string) string
	base    string
	unique  []string // the longest first

	// refused holds the values that the app turned down, and that were then replaced.
	refused map[string]bool

	varied    map[string]bool
	variables []string
	named     map[string]string // the variable of each secret
	warnings  []string
}

func newWriter(actions []*action, known *secrets.Set, unique []string) *writer {
	w := &writer{secrets: known, varied: map[string]bool{}, named: map[string]string{}, refused: refusedValues(actions)}
	w.unique = slices.DeleteFunc(slices.Clone(unique), func(value string) bool { return value == "" })
	slices.SortFunc(w.unique, func(a, b string) int { return len(b) - len(a) })
	for _, a := range actions {
		for _, address := range []string{a.text("url"), a.text("open"), a.page} {
			if w.base == "" && a.spec.Name != "mock" {
				w.base, _ = splitOrigin(address)
			}
		}
	}
	return w
}

func refusedValues(actions []*action) map[string]bool {
	refused, last := map[string]bool{}, map[string]string{} // the latter by label
	for _, a := range actions {
		for _, f := range a.fields {
			value := strings.Join(f.values, "")
			if earlier, ok := last[f.label]; ok && earlier != value {
				refused[earlier] = true
			}
			if delete(last, f.label); a.want == tool.NotAccepted {
				last[f.label] = value
			}
		}
	}
	return refused
}

// splitOrigin gives no origin for anything but a web address. It leaves a user and password out.
func splitOrigin(address string) (origin, rest string) {
	whole, err := acting.Absolute(address, "")
	if err != nil {
		return "", address
	}
	parsed, err := url.Parse(whole)
	if err != nil || !strings.HasPrefix(parsed.Scheme, "http") {
		return "", address
	}
	origin = parsed.Scheme + "://" + parsed.Host
	parsed.Scheme, parsed.Host, parsed.User, parsed.Path = "", "", nil, cmp.Or(parsed.Path, "/")
	return origin, parsed.String()
}

// relative shortens an address on the base. A path was one on the site of the page that it led to.
func (w *writer) relative(address, page string) string {
	origin, rest := splitOrigin(address)
	if strings.HasPrefix(address, "/") {
		origin, _ = splitOrigin(page)
	}
	if origin == w.base {
		return rest
	}
	return origin + rest
}

var placeholder = regexp.MustCompile(`^\{\{[^{}]*\}\}$`)

// value writes what was entered in a field, where even a short or common secret is one.
func (w *writer) value(text, label string) string {
	switch {
	case placeholder.MatchString(text):
		return w.quote(text)
	case w.secrets.Holds(text):
		return w.variable(text, label)
	}
	return w.text(text, label)
}

// text writes a string in which unique values vary.
func (w *writer) text(text, label string) string {
	if w.secrets.Scrub(text) != text {
		return w.variable(text, label)
	}
	var parts []string
	for start, at := 0, 0; at <= len(text); at++ {
		i := slices.IndexFunc(w.unique, func(value string) bool { return strings.HasPrefix(text[at:], value) })
		if (i >= 0 || at == len(text)) && (at > start || text == "") {
			parts = append(parts, w.quote(text[start:at]))
		}
		if i >= 0 {
			w.varied[w.unique[i]] = true
			parts = append(parts, "unique("+w.quote(w.unique[i])+")")
			start = at + len(w.unique[i])
			at = start - 1
		}
	}
	return strings.Join(parts, " + ")
}

// name writes a string that never varies, such as a label.
func (w *writer) name(text string) string {
	if w.secrets.Scrub(text) != text {
		return w.variable(text, "text")
	}
	return w.quote(text)
}

var notInName = regexp.MustCompile(`[^A-Z0-9]+`)

// credential writes the variable that stands for a part of what the vault holds.
func (w *writer) credential(name, part string) string {
	variable := script.CredentialVariable(name, cmp.Or(part, "password"))
	if !slices.Contains(w.variables, variable) {
		w.variables = append(w.variables, variable)
	}
	return "env(" + w.quote(variable) + ")"
}

func (w *writer) variable(secret, label string) string {
	if w.named[secret] == "" {
		stem := strings.Trim(notInName.ReplaceAllString(strings.ToUpper(w.secrets.Scrub(label)), "_"), "_")
		if stem = "TEST_" + cmp.Or(stem[:min(len(stem), 30)], "SECRET"); w.refused[secret] {
			stem += "_REFUSED"
		}
		name := stem
		for n := 2; slices.Contains(w.variables, name); n++ {
			name = fmt.Sprintf("%s_%d", stem, n)
		}
		w.named[secret], w.variables = name, append(w.variables, name)
	}
	return "env(" + w.quote(w.named[secret]) + ")"
}
