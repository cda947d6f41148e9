package workflow

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Subject is what a check is about.
type Subject string

// The subjects of checks.
const (
	AboutText    Subject = "text"
	AboutURL     Subject = "url"
	AboutTitle   Subject = "title"
	AboutElement Subject = "element"
	AboutRequest Subject = "request"
	AboutConsole Subject = "console"
)

const (
	maxChecks      = 20
	maxCheckLength = 500
)

// Check is one expectation.
type Check struct {
	// Source is the string that the check was read from.
	Source  string
	Subject Subject
	// Not turns the check around.
	Not bool
	// Reload makes it a check of the page after it is loaded again.
	Reload bool
	// Text is what a text, address, title or request must contain, or the
	// target that names an element.
	Text string
	// State is an element's: visible, enabled, checked, focused, expanded,
	// selected, or "value" with Value.
	State, Value string
	// Method and Status narrow a request. An x in Status stands for any digit.
	Method, Status string
}

// CheckError says why an expectation could not be read.
type CheckError struct{ Source, Reason string }

func (e *CheckError) Error() string { return fmt.Sprintf("expectation %q %s", e.Source, e.Reason) }

// states maps a word to the state that it asserts or, with a "!", denies.
var states = map[string]string{
	"visible": "visible", "shown": "visible", "element": "visible", "hidden": "!visible", "enabled": "enabled", "disabled": "!enabled",
	"checked": "checked", "unchecked": "!checked", "focused": "focused", "expanded": "expanded", "collapsed": "!expanded", "selected": "selected",
}

// ParseChecks reads up to 20 expectations, such as "text: Saved", "no text: Error",
// "url: /thanks", "disabled: Save", "value: Email = a@b.c", "POST /api/save 2xx",
// "no console errors" and "after reload: Ada". A string with no keyword is a
// text to find. The error is a [*CheckError].
func ParseChecks(sources []string) ([]Check, error) {
	if len(sources) > maxChecks {
		return nil, &CheckError{sources[maxChecks], "is one too many: the limit is " + strconv.Itoa(maxChecks)}
	}
	var checks []Check
	reloadAll := false
	for _, source := range sources {
		if slices.Contains([]string{"reload", "after reload", "persists", "persisted"}, tidy(source)) && len(sources) > 1 {
			reloadAll = true
			continue
		}
		c := Check{Source: source}
		if reason := c.parse(strings.TrimSpace(source)); reason != "" {
			return nil, &CheckError{source, reason}
		}
		checks = append(checks, c)
	}
	for _, c := range checks {
		if reloadAll && !c.Reload && !c.OfEvents() {
			c.Source, c.Reload = "after reload: "+c.Source, true
			checks = append(checks, c)
		}
	}
	return checks, nil
}

// OfEvents reports whether the check is about what happened during an action,
// rather than about how the page stands.
func (c *Check) OfEvents() bool { return c.Subject == AboutRequest || c.Subject == AboutConsole }

// keyword cuts one of the words off the front of text. It must be followed by
// a colon, "=" or "~"; with loose set, a space or the end will do.
func keyword(text string, loose bool, options ...string) (string, bool) {
	for _, word := range options {
		if len(text) < len(word) || !strings.EqualFold(strings.ReplaceAll(text[:len(word)], "_", " "), word) {
			continue
		}
		rest := text[len(word):]
		trimmed := strings.TrimSpace(rest)
		switch {
		case trimmed != "" && strings.ContainsRune(":=~", rune(trimmed[0])):
			return strings.TrimSpace(strings.TrimLeft(trimmed, ":=~")), true
		case rest != "" && rest[0] != ' ':
		case loose, trimmed != unquote(trimmed):
			return trimmed, true
		}
	}
	return text, false
}

func unquote(text string) string {
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}} {
		if len(text) >= len(pair[0])+len(pair[1]) && strings.HasPrefix(text, pair[0]) && strings.HasSuffix(text, pair[1]) {
			return text[len(pair[0]) : len(text)-len(pair[1])]
		}
	}
	return text
}

func cutSuffixFold(text, suffix string) (string, bool) {
	if at := len(text) - len(suffix); at > 0 && strings.EqualFold(text[at:], suffix) {
		return strings.TrimSpace(text[:at]), true
	}
	return text, false
}

func (c *Check) parse(text string) (problem string) {
	if len(text) > maxCheckLength {
		return "is longer than " + strconv.Itoa(maxCheckLength) + " bytes"
	}
	if text, c.Reload = keyword(text, true, "still after reload", "after a reload", "after reload"); !c.Reload {
		text, c.Reload = keyword(text, false, "reload", "persists", "persisted", "still")
	}
	for _, suffix := range []string{" after reload", " after a reload"} {
		if rest, ok := cutSuffixFold(text, suffix); ok {
			text, c.Reload = rest, true
		}
	}
	if rest, ok := strings.CutPrefix(text, "!"); ok {
		text, c.Not = strings.TrimSpace(rest), true
	} else if rest, ok := keyword(text, false, "not", "no", "no text", "absent", "gone", "text absent", "text gone"); ok {
		text, c.Not = rest, true
	} else if rest, ok := keyword(text, true, "not", "no"); ok && new(Check).subject(rest) {
		text, c.Not = rest, true // but "No results" is a text
	}
	if !c.subject(text) {
		c.Subject, c.Text = AboutText, text
	}
	c.Text = unquote(c.Text)
	switch {
	case c.Reload && c.OfEvents():
		return "cannot be checked after a reload"
	case c.Subject == AboutRequest && c.Status == "?":
		return "needs a status such as 200 or 2xx"
	case c.State == "value" && c.Text == "":
		return `needs the form "value: Field = text"`
	case strings.TrimSpace(c.Text) == "" && !c.OfEvents():
		return "names nothing to look for"
	}
	return ""
}

// subject reads a check that starts with a keyword.
func (c *Check) subject(text string) bool {
	if slices.Contains([]string{"console errors", "console error", "errors", "js errors", "console"}, strings.NewReplacer("_", " ", "-", " ").Replace(tidy(text))) {
		c.Subject = AboutConsole
		return true
	}
	if rest, ok := keyword(text, true, "console"); ok && slices.Contains([]string{"clean", "none", "no errors"}, tidy(rest)) {
		c.Subject, c.Not = AboutConsole, true
		return true
	}
	for _, subject := range []Subject{AboutURL, AboutTitle, AboutText} {
		name := string(subject)
		rest, ok := keyword(text, true, name+" does not contain", name+" not")
		c.Not = c.Not != ok
		if !ok {
			rest, ok = keyword(text, true, name+" contains", name+" includes", name+" matches", name+" is", name+" has", name+" present")
		}
		if !ok {
			rest, ok = keyword(text, subject == AboutURL || strings.HasPrefix(text, name), name)
		}
		if ok {
			c.Subject, c.Text = subject, rest
			return true
		}
	}
	return c.request(text) || c.element(text)
}

func (c *Check) request(text string) bool {
	methods := []string{"GET", "POST", "PUT", "PATCH", "DELETE"}
	rest, explicit := keyword(text, false, "requests", "request", "response")
	if !explicit {
		if status, ok := keyword(text, true, "status"); ok && (isStatus(status) || digits(status) == status && strings.HasPrefix(text, "status")) {
			c.Subject, c.Status = AboutRequest, strings.ToLower(status)
			if !isStatus(status) {
				c.Status = "?"
			}
			return true
		}
		rest, _ = keyword(text, true, "requests", "request")
	}
	parts := strings.Fields(rest)
	// "Request received" and "POST OFFICE" are texts.
	afterKeyword := rest != text && (len(parts) == 0 || strings.HasPrefix(parts[0], "/"))
	hasDetail := len(parts) > 1 && (strings.Contains(parts[1], "/") || isStatus(parts[1]))
	byMethod := (len(parts) == 1 || hasDetail) && slices.Contains(methods, parts[0])
	if !explicit && !afterKeyword && !byMethod {
		return false
	}
	c.Subject = AboutRequest
	for _, part := range parts {
		switch {
		case slices.Contains(methods, strings.ToUpper(part)):
			c.Method = strings.ToUpper(part)
		case isStatus(part):
			c.Status = strings.ToLower(part)
		case c.Text == "" && strings.Trim(part, "->=→") != "" && part != "status":
			c.Text = part
		}
	}
	return true
}

func isStatus(text string) bool {
	return len(text) == 3 && text[0] >= '1' && text[0] <= '5' && strings.Trim(text[1:], "0123456789xX") == ""
}

func isPlainlyATarget(text string) bool {
	ref := len(text) > 1 && text == "e"+digits(text)
	return ref || text != unquote(text) || strings.HasPrefix(text, "css=") || strings.HasPrefix(text, "xpath=")
}

func (c *Check) element(text string) bool {
	if rest, ok := keyword(text, false, "value"); ok {
		c.Subject, c.State = AboutElement, "value"
		// A selector has equals signs of its own.
		at := strings.Index(rest, " = ") + 1
		if at == 0 {
			at = strings.LastIndexByte(rest, '=')
		}
		if at > 0 {
			c.Text, c.Value = strings.TrimSpace(rest[:at]), unquote(strings.TrimSpace(rest[at+1:]))
		}
		return true
	}
	for word, state := range states {
		target, ok := keyword(text, false, word)
		if !ok {
			// "Your account is disabled" is a text, so this form needs a quoted name, a ref or a selector.
			target, ok = cutSuffixFold(text, " "+word)
			target, _ = cutSuffixFold(target, " is")
			ok = ok && isPlainlyATarget(target)
		}
		if ok {
			var denied bool
			c.State, denied = strings.CutPrefix(state, "!")
			c.Subject, c.Text, c.Not = AboutElement, target, c.Not != denied
			return true
		}
	}
	return false
}
