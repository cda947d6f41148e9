// Package workflow judges actions on web pages from what was observed of them.
//
// It does no I/O and reads no clock: observations and time come in as values.
// [Judge] gives the verdict on a write, [ParseChecks] reads expectations, [Assess] names
// the risk of a control, [Guard] stops a double submit, [Task] closes a goal on
// evidence, and [NewEvent] makes a redacted line of a trace.
package workflow

// Verdict is the outcome of an action, as it is shown.
type Verdict string

// The verdicts on a submit.
const (
	Accepted          Verdict = "ACCEPTED"
	NextStep          Verdict = "NEXT STEP"
	NotAccepted       Verdict = "NOT ACCEPTED"
	Failed            Verdict = "FAILED"
	Uncertain         Verdict = "UNCERTAIN"
	NoEffect          Verdict = "NO EFFECT"
	NotSubmitted      Verdict = "NOT SUBMITTED"
	NeedsConfirmation Verdict = "NEEDS CONFIRMATION"
	Duplicate         Verdict = "DUPLICATE"
)

// The verdicts on checks, which may also be [Uncertain].
const (
	Expected      Verdict = "EXPECTED"
	NotAsExpected Verdict = "NOT AS EXPECTED"
)

// The verdicts on a task, which may also be [Uncertain].
const (
	Verified    Verdict = "VERIFIED"
	NotVerified Verdict = "NOT VERIFIED"
)

// Effect is what proved a write.
type Effect string

// The effects.
const (
	EffectReturned Effect = "returned"  // the answer holds the saved record
	EffectShown    Effect = "shown"     // the values stand in a new record on the page
	EffectChanged  Effect = "changed"   // the control or its record changed, or a session began
	EffectReadBack Effect = "read back" // the server, asked again, has what it lacked before
	EffectExpected Effect = "expected"  // the caller's check turned true
	EffectStated   Effect = "stated"    // the page says so, in words that are all understood
)

// Part is one of the three parts of a proof.
type Part string

// The parts.
const (
	PartSent     Part = "sent"
	PartAnswered Part = "answered"
	PartEffect   Part = "effect"
)

// Judgement is a verdict on a write, with its evidence.
type Judgement struct {
	// Verdict is empty for a formless action that wrote nothing.
	Verdict Verdict `json:"verdict"`
	// Effect is set for Accepted, and Missing for Uncertain.
	Effect  Effect `json:"effect,omitempty"`
	Missing Part   `json:"missing,omitempty"`
	// Reason is in this package's own words and holds no text from the page.
	Reason string `json:"reason,omitempty"`
	// Request is the one that decided, or nil if the form sent none.
	Request *Request `json:"request,omitempty"`
	// Seen of the Total verified values were found in the requests. Unchecked
	// names those that could not be compared, such as a hash, an id or a file.
	Seen      int      `json:"seen"`
	Total     int      `json:"total"`
	Unchecked []string `json:"unchecked,omitempty"`
	// Sent names those that were found.
	Sent []string `json:"-"`
	// Differences are the verified values that were lost or changed on the way.
	Differences []Difference `json:"differences,omitempty"`
	// Confirmation is the page's own message, true or not, unless that objects.
	Confirmation string `json:"confirmation,omitempty"`
	Receipt      string `json:"receipt,omitempty"`
	// Messages are the objections of the page, or failing that of the server.
	Messages []Notice `json:"messages,omitempty"`
	// Partial is set when a part went through, and Saved names the fields that are known to have.
	Partial bool     `json:"partial,omitempty"`
	Saved   []string `json:"saved,omitempty"`
	// Lookup is set if the form only asked for something, as a search does.
	Lookup bool `json:"lookup,omitempty"`

	// Awaits is the ID of a request whose answer could change the verdict.
	Awaits string `json:"-"`
	// Open is set when the verdict rests on something not having happened yet.
	Open bool `json:"-"`
	// Carried is set when a write was recognisably the form's own.
	Carried bool `json:"-"`
	// Working is set while the page or the server shows that it is not finished.
	Working bool `json:"-"`
	// Checkable is set if what the server has now could change the verdict.
	Checkable bool `json:"-"`
	// Reread is the index of the source to ask for that, if Rereads says that there is one.
	Reread  int  `json:"-"`
	Rereads bool `json:"-"`
}

// Request names a request without its query or payload. The method of a
// WebSocket message is "WS".
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Status int    `json:"status,omitempty"`
	// Failure is the cause of a network error.
	Failure string `json:"failure,omitempty"`
	// Answerer is set if something other than the server answered.
	Answerer Answerer `json:"answerer,omitempty"`
}

// Stage is where a value was found to differ.
type Stage string

// The stages.
const (
	Omitted  Stage = "omitted"  // the request lacked it
	Sent     Stage = "sent"     // the request had another value
	Lost     Stage = "lost"     // a file's own upload failed
	Returned Stage = "returned" // the server or the page showed another value afterwards
)

// Difference is a verified value that did not arrive as it was.
type Difference struct {
	Field string `json:"field"`
	Stage Stage  `json:"stage"`
	// Got is the other value; it is empty for a secret.
	Got string `json:"got,omitempty"`
}
