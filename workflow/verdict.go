// Package workflow judges actions on web pages from what was observed of them.
//
// It does no I/O and reads no clock: observations and time come in as values.
// [Judge] classifies a submit, [ParseChecks] reads expectations, [Assess] names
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
)

// The verdicts on a task, which may also be [Uncertain].
const (
	Verified    Verdict = "VERIFIED"
	NotVerified Verdict = "NOT VERIFIED"
)

// Judgement is a verdict on a submit, with its evidence.
type Judgement struct {
	Verdict Verdict `json:"verdict"`
	// Reason is in this package's own words and holds no text from the page.
	Reason string `json:"reason,omitempty"`
	// Request is the one that decided, or nil if the form sent none.
	Request *Request `json:"request,omitempty"`
	// Seen of the Total verified values were found in the requests.
	Seen  int `json:"seen"`
	Total int `json:"total"`
	// Differences are the verified values that were lost or changed on the way.
	Differences []Difference `json:"differences,omitempty"`
	// Confirmation is the page's own claim of success, true or not.
	Confirmation string `json:"confirmation,omitempty"`
	Receipt      string `json:"receipt,omitempty"`
	// Messages are the objections of the page, or failing that of the server.
	Messages []Notice `json:"messages,omitempty"`
	// Partial is set when one request of several went through.
	Partial bool `json:"partial,omitempty"`

	// Awaits is the ID of a request whose answer could change the verdict.
	Awaits string `json:"-"`
	// Open is set when the verdict rests on something not having happened yet.
	Open bool `json:"-"`
	// Carried is set when a write was recognisably the form's own.
	Carried bool `json:"-"`
	// Working is set while the page shows that it is not finished.
	Working bool `json:"-"`
}

// Request names a request without its query or payload. The method of a
// WebSocket message is "WS".
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Status int    `json:"status,omitempty"`
	// Failure is the browser's name for a network error.
	Failure string `json:"failure,omitempty"`
}

// Stage is where a value was found to differ.
type Stage string

// The stages.
const (
	Omitted  Stage = "omitted"  // the request lacked it
	Sent     Stage = "sent"     // the request had another value
	Returned Stage = "returned" // the server or the page showed another value afterwards
)

// Difference is a verified value that did not arrive as it was.
type Difference struct {
	Field string `json:"field"`
	Stage Stage  `json:"stage"`
	// Got is the other value; it is empty for a secret.
	Got string `json:"got,omitempty"`
}
