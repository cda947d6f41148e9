package workflow

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract/value"
)

// Facts is what was observed for checks to be tested against.
type Facts struct {
	URL, Title string
	// Lines is the visible text.
	Lines []string
	// Elements holds the matches of each target that a check names.
	Elements map[string][]Element
	// Requests and Errors are those of the action.
	Requests []Request
	Errors   []string
	// Passing is text that came and went: it did appear, and is absent now.
	Passing []string
	// Unread says why the page could not be read, and Gap why it cannot show that
	// something is absent, as an error page cannot.
	Unread, Gap string
}

// Veiled returns the facts with their texts rewritten by veil, which may be nil.
func (f Facts) Veiled(veil func(string) string) Facts {
	if veil == nil {
		return f
	}
	f.URL, f.Title = veil(f.URL), veil(f.Title)
	f.Lines, f.Passing, f.Requests = slices.Clone(f.Lines), slices.Clone(f.Passing), slices.Clone(f.Requests)
	for _, lines := range [][]string{f.Lines, f.Passing} {
		for i, line := range lines {
			lines[i] = veil(line)
		}
	}
	for i, request := range f.Requests {
		f.Requests[i].URL = veil(request.URL)
	}
	return f
}

// Element is the state of one element.
type Element struct {
	// States lists which of visible, enabled, checked, focused, expanded and selected hold.
	States []string `json:"states"`
	Value  string   `json:"value"`
	Secret bool     `json:"secret"`
}

// Finding is the outcome of one check.
type Finding struct {
	Check string `json:"check"`
	Holds bool   `json:"holds"`
	// Already is set when it held before the action too, and so proves nothing.
	Already bool `json:"already,omitempty"`
	// Unread is set when it could not be told either way.
	Unread bool `json:"unread,omitempty"`
	// Actual is what was found instead, or why nothing was. It may be text from the page.
	Actual string `json:"actual,omitempty"`
}

// JudgeChecks gives the verdict on an action's checks: [Expected] only if all hold and not all held before.
func JudgeChecks(findings []Finding) Verdict {
	switch {
	case slices.ContainsFunc(findings, func(f Finding) bool { return !f.Holds && !f.Unread }):
		return NotAsExpected
	case slices.ContainsFunc(findings, func(f Finding) bool { return f.Unread }):
		return Uncertain
	case slices.ContainsFunc(findings, func(f Finding) bool { return !f.Already }):
		return Expected
	}
	return Uncertain
}

// ShowsEffect reports whether the findings can stand as the effect of a write.
// A request cannot, nor what a field still holds, nor what another page lacks.
func ShowsEffect(checks []Check, findings []Finding, samePage bool) bool {
	for i, c := range checks {
		ofField := c.Subject == AboutElement && c.State != "visible" && !c.Reload
		ofPage := !c.OfEvents() && !ofField && (samePage || !c.Not)
		if ofPage && !findings[i].Already {
			return JudgeChecks(findings) == Expected
		}
	}
	return false
}

// Test checks the facts.
func (c *Check) Test(facts Facts) Finding {
	if c.OfEvents() {
		return c.testEvents(facts)
	}
	if facts.Unread != "" {
		return Finding{Check: c.Source, Unread: true, Actual: facts.Unread}
	}
	if !c.Not {
		facts.Lines = slices.Concat(facts.Lines, facts.Passing)
	}
	finding := c.test(facts)
	if finding.Holds && c.Not && facts.Gap != "" {
		return Finding{Check: c.Source, Unread: true, Actual: facts.Gap}
	}
	return finding
}

// testEvents does not let an answer that never came from the server meet a check.
func (c *Check) testEvents(facts Facts) Finding {
	finding := c.test(facts)
	served := facts
	served.Requests = slices.DeleteFunc(slices.Clone(facts.Requests), func(r Request) bool { return r.Answerer == ByServiceWorker })
	if finding.Holds && !c.test(served).Holds {
		return Finding{Check: c.Source, Unread: true, Actual: "a service worker answered, and not the server"}
	}
	return finding
}

func (c *Check) test(facts Facts) Finding {
	var found, decided bool
	var actual string
	switch c.Subject {
	case AboutURL:
		plain, _ := url.PathUnescape(facts.URL)
		found, actual = matches(facts.URL, c.Text) || matches(plain, c.Text), facts.URL
	case AboutTitle:
		found, actual = hasText(facts.Title, c.Text), facts.Title
	case AboutText:
		found = hasText(strings.Join(facts.Lines, " "), c.Text)
		if at := slices.IndexFunc(facts.Lines, func(line string) bool { return hasText(line, c.Text) }); at >= 0 {
			actual = facts.Lines[at]
		}
	case AboutConsole:
		found, actual = len(facts.Errors) > 0, strings.Join(facts.Errors[:min(len(facts.Errors), 2)], "; ")
	case AboutRequest:
		found, actual = c.testRequests(facts.Requests)
	case AboutElement:
		if found, actual, decided = c.testElements(facts.Elements[c.Text]); !decided {
			return Finding{Check: c.Source, Actual: actual}
		}
	}
	if found != c.Not {
		return Finding{Check: c.Source, Holds: true}
	}
	return Finding{Check: c.Source, Actual: actual}
}

// hasText finds part in text whatever the case and spacing, but not inside a
// longer word or number: "saved" is not in "unsaved", nor "1 item" in "11 items".
func hasText(text, part string) bool {
	text, part = tidy(text), tidy(part)
	letter := func(b byte) bool { return b >= 'a' && b <= 'z' }
	digit := func(b byte) bool { return b >= '0' && b <= '9' }
	alike := func(a, b byte) bool { return letter(a) && letter(b) || digit(a) && digit(b) }
	for from := 0; part != ""; {
		at := strings.Index(text[from:], part)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(part)
		joinedBefore := start > 0 && alike(text[start-1], part[0])
		if joinedAfter := end < len(text) && digit(text[end]) && digit(text[end-1]); !joinedBefore && !joinedAfter {
			return true
		}
		from = start + 1
	}
	return false
}

// matches finds pattern in an address; a "*" stands for anything.
func matches(address, pattern string) bool {
	for part := range strings.SplitSeq(pattern, "*") {
		var ok bool
		if _, address, ok = strings.Cut(address, part); !ok {
			return false
		}
	}
	return true
}

func (c *Check) testRequests(requests []Request) (found bool, actual string) {
	// A bare status is about the writes, if there are any, and all of them.
	bare := c.Method == "" && c.Text == "" && c.Status != ""
	ofAllWrites := bare && slices.ContainsFunc(requests, func(r Request) bool { return r.Method != "GET" })
	var near []string
	missed := false
	for _, r := range requests {
		otherMethod := c.Method != "" && c.Method != r.Method || ofAllWrites && r.Method == "GET"
		if otherMethod || !matches(r.URL, c.Text) {
			continue
		}
		status := strconv.Itoa(r.Status)
		fits := c.Status == "" || len(status) == 3 && !slices.ContainsFunc([]int{0, 1, 2}, func(i int) bool { return c.Status[i] != 'x' && c.Status[i] != status[i] })
		found, missed = found || fits, missed || !fits
		if r.Status == 0 {
			status = "without an answer"
		}
		near = append(near, fmt.Sprintf("%s %s %s", r.Method, parseURL(r.URL).Path, status))
	}
	if len(near) == 0 {
		return false, "no such request"
	}
	return found && (!ofAllWrites || !missed || c.Not), strings.Join(near[:min(len(near), 3)], ", ")
}

func (c *Check) testElements(elements []Element) (found bool, actual string, decided bool) {
	visible := slices.DeleteFunc(slices.Clone(elements), func(e Element) bool { return !slices.Contains(e.States, "visible") })
	if c.State == "visible" {
		return len(visible) > 0, fmt.Sprintf("%d visible", len(visible)), true
	}
	if len(visible) > 0 {
		elements = visible
	}
	switch {
	case len(elements) == 0:
		return false, "no such element", false
	case len(elements) > 1:
		return false, fmt.Sprintf("%d elements match", len(elements)), false
	case c.State != "value":
		return slices.Contains(elements[0].States, c.State), strings.Join(elements[0].States, ", "), true
	case elements[0].Secret:
		return elements[0].Value == c.Value, redacted, true
	}
	return value.Compare(c.Value, elements[0].Value, value.Format{}) != value.Different, elements[0].Value, true
}
