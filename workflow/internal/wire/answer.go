package wire

import (
	"slices"
	"strings"
)

// Stance is what a response body says of the request. Of several in one body,
// the later one here prevails.
type Stance int

// The stances.
const (
	Silent  Stance = iota
	Affirms        // "ok": true, which is no proof
	Doubts         // nothing was changed, or only a part
	Refuses
	Breaks // the server's own fault
)

// Work is what a body says of work that outlasts its request.
type Work int

// The states of work.
const (
	NoWork Work = iota
	Finished
	Unfinished
)

// Answer is the reading of a response body.
type Answer struct {
	Stance Stance
	Work   Work
	// Messages explain a stance worse than Affirms. Name is the key that a
	// message stood under, which is often a field's name.
	Messages []Param
	// Remark is a sentence of the body's that is not understood.
	Remark string
	// Riddle is set if all that it holds is a "no" or a code that is not understood.
	Riddle bool
	// Records are the values of each object that has an identity of its own.
	Records [][]Param
	Broken  bool // it starts as JSON and does not end as JSON
	Markup  bool // it is HTML
	Whole   bool // it is a whole HTML document
	Blank   bool // the markup has no text, like the shell of a single-page app
	SignIn  bool // it asks for a password
}

// ReadAnswer reads a response body. Text for which echo is true is the user's
// own, come back, and says nothing about the outcome.
func ReadAnswer(body string, echo func(string) bool) Answer {
	r := &reader{echo: echo}
	body = strings.TrimSpace(body)
	// The first protocol that knows the body reads it.
	for _, protocol := range []func(string) bool{r.enclosed, opaque, r.xml, r.html, r.flight, r.delta, r.events, r.json} {
		if protocol(body) {
			return r.Answer
		}
	}
	if looksLikeQuery(body) {
		r.flat(body)
	} else {
		r.plain(body)
	}
	return r.Answer
}

func opaque(body string) bool { return body == "" || Binary(body) }

type reader struct {
	Answer
	echo func(string) bool
}

const maxMessages = 20

func (r *reader) take(stance Stance) { r.Stance = max(r.Stance, stance) }

func (r *reader) say(name, message string) {
	if p := (Param{name, message}); len(r.Messages) < maxMessages && !slices.Contains(r.Messages, p) {
		r.Messages = append(r.Messages, p)
	}
}
