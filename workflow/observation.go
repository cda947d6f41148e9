package workflow

// Observation is everything seen of one submit.
type Observation struct {
	// Values are the form's fields as they stood when it was submitted.
	Values []Value
	// Action is the address that the form declares, if it declares one.
	Action string
	// Button is the name of the control that was activated.
	Button string
	// Exchanges are the requests made since, in the order they started.
	Exchanges []Exchange
	// Frames are the WebSocket messages since, in order.
	Frames []Frame
	Page   Page
}

// ValueKind says how a value may be spelled in a request.
type ValueKind int

// The kinds of value.
const (
	Typed    ValueKind = iota // free text, a number or a date
	Chosen                    // one or more options, which may travel as codes
	Ticked                    // a checkbox or a switch: Shown is "true" or "false"
	Attached                  // files, by name
)

// Value is one field of a submitted form.
type Value struct {
	Label string
	Kind  ValueKind
	// Names are the names of the controls behind the field.
	Names []string
	// Shown is what the field showed, and Codes what its controls held for it.
	Shown, Codes []string
	// Others are the texts and codes of the options that were not chosen.
	Others []string
	// Verified marks a value that the caller put there and read back. Only
	// those are counted and missed; the rest help to recognise the request.
	Verified bool
	// Optional marks a value that an honest request may leave out, such as one
	// that was not changed.
	Optional bool
	// Earlier marks a value of an earlier step that the page has yet to send.
	Earlier bool
	// Secret values may travel hashed, and are never repeated in a judgement.
	Secret bool
	// After is what the field shows now, and Present whether it still exists.
	After   []string
	Present bool
}

// Exchange is one request and what came back.
type Exchange struct {
	ID, Method, URL      string
	ContentType, Payload string
	// Document is set for a navigation of the page or of a frame, and Shown
	// when its answer became a page that a person sees.
	Document, Shown bool
	// Background is set for a request that a poll or an older timer made, and
	// Beacon for one whose answer the page cannot read.
	Background, Beacon bool
	// Redirects are the statuses of the hops before FinalURL.
	Redirects []int
	FinalURL  string
	Status    int
	Body      string
	// Failure is the browser's name for a network error.
	Failure string
	Pending bool
}

// Frame is one WebSocket message.
type Frame struct {
	URL, Data string
	Sent      bool
}

// Page is the page after a submit.
type Page struct {
	// From and URL are the addresses before and after.
	From, URL   string
	NewDocument bool
	// Notices are the texts that appeared, with how the page marked them.
	Notices []Notice
	// NewFields counts fields that were not there before, outside search boxes
	// and the page's margins; NewRequired counts the required ones among them.
	NewFields, NewRequired int
	// Stepper is set when the page shows a step that is still to be done, and
	// Asks when it holds the values in a form or a dialog that awaits a yes.
	Stepper, Asks bool
	// Buttons are the names of the buttons that appeared.
	Buttons []string
	// SignIn is set when a sign-in form appeared.
	SignIn bool
	// Busy is set while the page shows that it is working.
	Busy bool
	// Downloaded is set when the answer was a file.
	Downloaded bool
	// Declined is the question of a confirm dialog that was answered with no.
	Declined string
}

// Mark is how a page presents a text.
type Mark string

// The marks.
const (
	Unmarked    Mark = ""
	MarkHeading Mark = "heading"
	MarkLive    Mark = "live"    // a status, an alert, a toast or a dialog
	MarkSuccess Mark = "success" // styled as a success
	MarkGreen   Mark = "green"   // only its colour suggests a success
	MarkRed     Mark = "red"     // only its colour suggests an error
	MarkError   Mark = "error"   // styled as an error, or tied to an invalid field
	MarkInvalid Mark = "invalid" // the browser's own validation message
	MarkData    Mark = "data"    // in a table, a list of records or the navigation
)

// Notice is a text on the page.
type Notice struct {
	Text string `json:"text"`
	// Field is the label of the field that the text belongs to.
	Field string `json:"field,omitempty"`
	Mark  Mark   `json:"-"`
	// Old is set for a text that the page showed before the submit too, and
	// Redrawn if it was written again since.
	Old     bool `json:"-"`
	Redrawn bool `json:"-"`
	// Gone is set for a text that came and went.
	Gone bool `json:"-"`
}

// Flagged is the text of a notice for a field that is marked invalid without a message.
const Flagged = "marked invalid"
