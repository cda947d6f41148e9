package workflow

import (
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// greetings open a home page as well as a confirmation.
var greetings = words.NewList(`welcome to|welcome back|willkommen bei|willkommen auf|willkommen zurück|bienvenue sur|bienvenue chez|bienvenido a|bienvenidos a|добро пожаловать`)

// conclude decides a submit against which nothing speaks: the page must still
// speak for it.
func (o *Observation) conclude(j *Judgement, t *traffic, r *reading) {
	c := t.decisive()
	if c.writes() {
		if j.Differences = slices.Concat(t.returned(o.Values), o.reverted(r)); len(j.Differences) == 0 {
			j.Differences = o.clipped(r)
		}
		if len(j.Differences) > 0 {
			j.rule(Uncertain, "the values were sent, but others came back")
			return
		}
	}
	// The page itself is still asking how it went.
	if poll := t.progress(); poll != nil && poll.answer.Unfinished && r.confirmation == "" {
		r.working, j.Working = true, true
	}
	receipt, onPage := o.receipt(r.lines, c)
	from, to := parseURL(o.Page.From), parseURL(o.Page.URL)
	moved := from.Host+from.Path != to.Host+to.Path || from.Fragment != to.Fragment && r.form == formGone
	// Markup may be a refusal in words that are not known here; data that raises
	// no objection is not.
	plainData := !c.answer.Markup && !c.Document || c.answer.Stance == wire.Affirms || c.Status == statusCreated
	// So may a server action's message, and its form is reset whatever it returned.
	plainData = plainData && (!c.answer.Returned || c.answer.Remark == "" || c.answer.Stance == wire.Affirms)
	changed := slices.ContainsFunc(r.lines, func(line string) bool { // a clock changes by itself
		return !c.writes() || strings.ContainsFunc(line, unicode.IsLetter) || strings.ContainsAny(line, "✓✔")
	})
	var accepted bool
	switch {
	case r.confirmation != "" && (len(c.Redirects) == 0 || !greetings.Starts(words.Fold(r.confirmation))), o.Page.Downloaded:
		accepted = true
	case r.working, len(r.complaints) > 0 && !plainData && !moved:
	case !c.writes():
		accepted = changed || moved
	case onPage, o.Page.URL != o.Page.From && o.successAddress():
		accepted = true
	case r.standing != "" && c.answer.Stance == wire.Affirms:
		accepted, j.Confirmation = true, r.standing
	case r.green != "" && r.form != formGone && len(r.complaints) == 0:
		accepted, j.Confirmation = true, r.green
	case r.echoed && r.form == formKept && !r.listed && !plainData:
		// A sentence about a value, over a form that still holds it, is how a refusal looks.
	case r.echoed:
		accepted = len(r.complaints) == 0 || plainData || len(c.Redirects) > 0
	case moved && r.form == formGone:
		// A redirect alone is how servers drop a post, too. But signing in, or a bare
		// button, has nothing to show, and a number in the address is a new record's.
		expected := len(o.Values) == 0 || namesRecord(o.beyond(o.Page.URL)) || slices.ContainsFunc(o.Values, func(v Value) bool { return v.Secret })
		accepted = plainData || expected && len(r.complaints) == 0 && (len(c.Redirects) > 0 || !c.Document)
	case r.form != formKept && len(o.Values) > 0:
		accepted = plainData
	default:
		// Words that are not known here could be a refusal, unless the server had none to make.
		wordless := strings.Trim(c.Body, "{}[] \n") == "" && !c.Document
		accepted = plainData && changed && (wordless || c.answer.Stance == wire.Affirms || c.Status > statusOK)
	}
	if j.Confirmation == "" {
		j.Confirmation = r.neutral
	}
	switch {
	case accepted:
		j.rule(Accepted, "")
		j.Receipt = receipt
		switch {
		case t.doubled():
			j.Reason = "but the page sent it twice"
		case c.carries == 0 && c.sealed() && j.Total > 0:
			j.Reason = "the payload is not readable"
		case c.Status == statusAccepted:
			j.Reason = "queued by the server"
		}
		for _, other := range t.others { // the second half of a save may yet fail
			if other.Pending && other.Method != socketMethod && o.ownSite(other) && !o.likelyTelemetry(other) {
				j.Awaits = other.ID
			}
		}
	case r.working:
		j.rule(Uncertain, "the server answered, but the page is still working")
		j.Open = true
	case o.Page.NewDocument && r.form != formGone:
		j.rule(Uncertain, "the form came back with no confirmation and no error")
		j.Messages = slices.Concat(r.complaints, r.invalid)
	default:
		j.rule(Uncertain, "the server raised no objection, but the page confirms nothing")
		j.Messages, j.Open = r.complaints, true
	}
}

// namesRecord reports whether a path has an id in it, as against /v2/, /oauth2/ or /404.html.
func namesRecord(path string) bool {
	return slices.ContainsFunc(strings.Split(path, "/"), func(segment string) bool {
		name, _, _ := strings.Cut(segment, ".")
		number := digits(name)
		return number != "" && (len(number) > 1 || name[0] == number[0] || strings.HasSuffix(name, "-"+number)) && !slices.Contains([]string{"403", "404", "500", "503"}, number)
	})
}

func (o *Observation) successAddress() bool {
	from, to := parseURL(o.Page.From), parseURL(o.Page.URL)
	return successPaths.In(words.Split(o.beyond(o.Page.URL) + " " + strings.TrimPrefix(to.RawQuery, from.RawQuery) + " " + strings.TrimPrefix(to.Fragment, from.Fragment)))
}
