package ledger

import "github.com/readback-mcp/readback/extract"

// Wording returns what a finding says, as a format for fmt and the page's or the draft's words
// that go into it, which the caller is to quote. It does not say where, or what to do.
func (f Finding) Wording() (format string, words []string) {
	subject := []string{f.Subject}
	both := []string{f.Subject, f.Instead}
	switch f.Problem {
	case NoSuchCitation:
		return "[" + f.Subject + "] is not a number that cite gave", nil
	case StaleCitation:
		return "[" + f.Subject + "] is stale: its page changed. Cite it again", nil
	case WrongURL:
		return "[" + f.Subject + "] is listed with the URL of another page", nil
	case UnreadURL:
		return "URL %s: " + f.cause(), subject
	case QuoteElsewhere:
		return "quotation %s is elsewhere on the page. Cite that passage", subject
	case QuoteNotFound:
		if format = "quotation %s is not backed"; f.Reason != "" {
			format += ": " + f.cause()
		}
		if f.Closest != "" {
			return format + ". Closest: %s", []string{f.Subject, f.Closest}
		}
		return format, subject
	case NumberNotFound:
		if f.Instead != "" {
			return "the passage has %[2]s, not %[1]s", both
		}
		return "number %s is not in the source passage", subject
	case Problem(extract.MisusedNumber):
		return "the passage gives %s for something else, and %s for this", both
	case Problem(extract.OtherName):
		if f.Instead != "" {
			return "%s is not in the passage, which has %s", both
		}
		return "%s is not in the passage", subject
	case Problem(extract.OtherPolarity):
		if f.Instead != "" {
			return "it drops the passage's negation %s", []string{f.Instead}
		}
		return "the passage has no such negation as %s", subject
	case Problem(extract.OtherDirection):
		if f.Instead != "" && f.Instead != f.Subject {
			return "%s reverses the passage's %s", both
		}
		return "%s is the other way round in the passage", subject
	case Problem(extract.Unrelated):
		return "it has nothing to do with its passage", nil
	}
	return "The answer cites nothing. Call cite, and put each [n] after its claim", nil
}

func (f Finding) cause() string {
	if f.Reason == MaybeHidden {
		return string(f.Reason) + `. Read it with mode "browser"`
	}
	return string(f.Reason)
}
