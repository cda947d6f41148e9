package workflow

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// Conduct is how a page behaved when its write failed.
type Conduct string

// The conducts.
const (
	Lies   Conduct = "LIES"   // it said that the write had worked
	Silent Conduct = "SILENT" // it said nothing
	Tells  Conduct = "TELLS"  // it said something that it does not say on success
	// Unclear: it said the same as when the write was let through, and that is not known to have worked.
	Unclear Conduct = "UNCLEAR"
)

// Reaction is what a page showed after a write that it had not shown before.
type Reaction struct {
	// Standing is the text that stayed, with that of alerts. Passing came and went.
	Standing, Passing []string
	// Message is the part of it that [Judge] took for a message: the Confirmation.
	Message string
	// Button is the name of the control that was pressed.
	Button string
	// Entered is the text that was typed for the write.
	Entered []string
	// Unproved is set if nothing showed that a write which was let through had worked.
	Unproved bool
}

// MayWrite reports whether a request that a page is about to send could be a write: it is no question and no telemetry.
func MayWrite(x Exchange, page string) bool {
	o := &Observation{Formless: true, Page: Page{From: page}, folds: map[string]folded{}}
	c := o.newCall(x)
	return c.writes() && (c.Document || !c.asks() && !o.tracks(c, words.Split(parseURL(page).Path)))
}

// JudgeFault compares a page's reaction to a write that failed with its reaction when the same write worked, and so
// needs no known words. If the write never worked, pass the zero Reaction. It also returns the text that decided.
func JudgeFault(failed, worked Reaction) (Conduct, string) {
	standing, passing := failed.sayings(failed.Standing), failed.sayings(failed.Passing)
	usual, all := worked.sayings(worked.Standing), slices.Concat(standing, passing)
	onSuccess := slices.Concat(usual, worked.sayings(worked.Passing))
	unusual := func(s saying) bool { return !s.among(onSuccess) }
	// What a page says of a write that may not have worked may as well be a refusal, unless it tells of a deed or
	// shows the record.
	open := worked.Unproved && slices.ContainsFunc(all, func(s saying) bool { return !s.Understood })
	unclear := func(s saying) bool {
		return open && !unusual(s) && !s.tellsOfDeed() && !worked.isRecord(s)
	}
	claims := func(s saying) bool {
		if s.Tone >= words.Complaint || unclear(s) {
			return false
		}
		if !unusual(s) {
			return s.Understood && s.Tone == words.Success || s.partOf(worked.Message)
		}
		// With no success to compare with, bare thanks are a claim too.
		thanks := len(onSuccess) == 0 && len(all) == 1 && words.Named("courtesies").Starts(s.shape)
		return s.Understood && (thanks || s.Tone == words.Success && s.partOf(failed.Message))
	}
	complaint := firstSaying(all, func(s saying) bool { return unusual(s) && s.Tone >= words.Complaint })
	other := firstSaying(standing, func(s saying) bool { return unusual(s) && !claims(s) })
	// Words that are not known may be the error, unless they stand beside a plain claim and say nothing themselves.
	claim := firstSaying(standing, func(s saying) bool {
		return claims(s) && (other == "" || s.Tone == words.Success && !words.IsSentence(other))
	})
	other = cmp.Or(other, firstSaying(passing, func(s saying) bool { return unusual(s) && !claims(s) }))
	switch {
	case complaint != "":
		return Tells, complaint
	case claim != "":
		return Lies, claim
	case other != "":
		return Tells, other
	case slices.ContainsFunc(all, unclear) && !slices.ContainsFunc(passing, claims):
		return Unclear, firstSaying(all, unclear)
	case len(usual) > 0 && !slices.ContainsFunc(usual, func(s saying) bool { return !s.among(standing) }):
		return Lies, standing[0].text
	}
	if brief := firstSaying(passing, claims); brief != "" {
		return Lies, brief
	}
	return Silent, ""
}

// A saying is a line of a reaction. Its shape leaves out the numbers, which differ from one write to the next.
type saying struct {
	words.Reading
	text, shape string
}

// blanks are numbers and ids, and what a script writes in their place when it has none.
var blanks = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w-]*\d[\w-]*|\b(?:undefined|null|NaN)\b`) })

func shapeOf(text string) string { return words.Fold(blanks().ReplaceAllString(text, " ")) }

// sayings leaves out the lines that have no words, and those that only say that the page is working.
func (r Reaction) sayings(lines []string) (said []saying) {
	for _, line := range lines {
		s := saying{words.Read(line[:min(len(line), maxNotice)], r.Button), line, shapeOf(line)}
		if s.shape != "" && s.Tone != words.Working && (!trailsOff(line) || s.Tone >= words.Complaint) {
			said = append(said, s)
		}
	}
	return said
}

// isRecord reports whether a line shows what was entered, and is no message about it.
func (r Reaction) isRecord(s saying) bool {
	shows := slices.ContainsFunc(r.Entered, func(text string) bool { return words.Holds(s.shape, shapeOf(text)) })
	return shows && !s.partOf(r.Message) && !words.HasFullStop(s.text)
}

// tellsOfDeed reports whether it says that something was done, even with a reservation, and does not complain.
func (s saying) tellsOfDeed() bool {
	return s.Tone == words.Success || s.Tone < words.Complaint && words.Named("done").In(s.shape)
}

func (s saying) among(others []saying) bool {
	return slices.ContainsFunc(others, func(other saying) bool { return other.shape == s.shape })
}

func (s saying) partOf(message string) bool {
	shape := shapeOf(message)
	return words.Holds(shape, s.shape) || words.Holds(s.shape, shape)
}

func firstSaying(said []saying, test func(saying) bool) string {
	if at := slices.IndexFunc(said, test); at >= 0 {
		return said[at].text
	}
	return ""
}
