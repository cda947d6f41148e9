package workflow

import "github.com/readback-mcp/readback/extract/value"

// Observation is everything seen of one action.
type Observation struct {
	// Values are the form's fields as they stood when it was submitted.
	Values []Value
	// Action is the address that the form declares, if it declares one.
	Action string
	// Button is the name of the control that was activated.
	Button string
	// Search is set if the form is a search box.
	Search bool
	// Formless is set if no form was submitted. The action is then judged only if it made the page write.
	Formless bool
	// Exchanges are the requests made since, in the order they started, and
	// Earlier the writes that the tab made before, uploads among them.
	Exchanges, Earlier []Exchange
	// Frames are the WebSocket messages since, in order, and Synced those that the page sent before.
	Frames, Synced []Frame
	Page           Page
	// Account is set if the form signs in.
	Account *Account
	// Sources are the GETs by which the page got its data, oldest first.
	Sources []Source
	// Expected is set if a check of the page that the caller gave has turned true, and all others hold.
	Expected bool

	folds map[string]folded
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
	// Format is how the field writes numbers, dates and lines. Day is the date
	// that the caller asked for, as YYYY-MM-DD, which settles how Shown reads.
	Format value.Format
	Day    string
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

	bare string // its key without the prefix that all the form's names share
}

// Exchange is one request and what came back.
type Exchange struct {
	ID, Method, URL      string
	ContentType, Payload string
	// Document is set for a navigation of the page or of a frame, and Shown
	// when its answer became a page that a person sees.
	Document, Shown bool
	// Background is set for a request that a poll, an older timer or the next
	// page made, and Beacon for one whose answer the page cannot read.
	Background, Beacon bool
	// JSONP is set for a script whose address carries a form, which is a write although it is a GET.
	JSONP bool
	// Authorized is set if it had an Authorization header.
	Authorized bool
	// Redirects are the statuses of the hops before FinalURL.
	Redirects []int
	FinalURL  string
	Status    int
	Body      string
	// Cut is set if the payload or the body could not be had whole.
	Cut bool
	// Opaque is set instead if the browser withholds the body from everyone, as it does across origins.
	Opaque bool
	// Answerer is set if something other than the server answered.
	Answerer Answerer
	// Failure is the browser's name for a network error, and Cause the true one if a proxy knows it.
	Failure, Cause string
	Pending        bool
}

// Answerer is what answered a request in the server's place.
type Answerer string

// The answerers.
const (
	ByServiceWorker Answerer = "a service worker"
	ByCache         Answerer = "the browser's cache"
	ByMock          Answerer = "a mock"
)

// Frame is one WebSocket message.
type Frame struct {
	URL, Data string
	Sent      bool
}

// Source is a GET that the page made, and that could be made again.
type Source struct {
	URL      string
	Document bool
	// Before is its answer from before the action, if Known.
	Before string
	Known  bool
	// Since are the writes between that answer and the action.
	Since []Exchange
	// OfPage is set if the page that was acted on made it.
	OfPage bool
	// Fresh is set if the page made this GET since the action.
	Fresh bool
	// Latest is what the server then answered the page, if that is data.
	Latest string
	// Again is the answer to making it again, or nil.
	Again *Reread
}

// Reread is the answer to a repeated GET. A redirect is not followed, and has the status 302.
type Reread struct {
	Status int
	Body   string
}

// Page is the page after an action.
type Page struct {
	// From and URL are the addresses before and after.
	From, URL   string
	NewDocument bool
	// Unseen is set if the page, or a frame of it that matters, could not be read.
	Unseen bool
	// Status is the one that the page came with, if it is new.
	Status int
	// Notices are the texts that appeared, with how the page marked them.
	Notices []Notice
	// Lost is set if text that was there has gone.
	Lost bool
	// Early is set if the page drew the values before the server had answered.
	Early bool
	// Subject is what the control was about.
	Subject Topic
	// NewFields counts fields that were not there before, outside search boxes,
	// tables and the page's margins; NewRequired counts the required ones among them.
	NewFields, NewRequired int
	// Labels are those of a form's new fields.
	Labels []string
	// Stepper is set when the page shows a step that is still to be done, and
	// Asks when it holds the values in a form or a dialog that awaits a yes.
	Stepper, Asks bool
	// Dialog is set if one has opened.
	Dialog bool
	// Buttons are the names of the buttons that appeared.
	Buttons []string
	// SignIn is set when a sign-in form appeared, and Challenge when a bot check stands in place of the page.
	SignIn, Challenge bool
	// Busy is set while the page shows that it is working.
	Busy bool
	// Download is the name of the file that came as the answer.
	Download string
	// Declined is the question of a confirm dialog that was answered with no.
	Declined string
}

// Topic is a control with the row, card or dialog that it acts on.
type Topic struct {
	// Name is the control's text, and Lines those of its record, before the action.
	Name  string
	Lines []string
	// Changed is set if it has since changed its state or left, and Flipped if it is a switch that now stands the other way.
	Changed, Flipped bool
	// Ticked is set instead, to "true" or "false", for a checkbox or radio button that has only been turned, which
	// the browser does by itself. Boxes then says of each one on the page whether it is on.
	Ticked string
	Boxes  []bool
}

// Mark is how a page presents a text.
type Mark string

// The marks.
const (
	Unmarked    Mark = ""
	MarkHeading Mark = "heading"
	MarkLive    Mark = "live"    // a status, an alert or a toast
	MarkSuccess Mark = "success" // styled as a success
	MarkRed     Mark = "red"     // only its colour suggests an error
	MarkError   Mark = "error"   // styled as an error, or tied to an invalid field
	MarkInvalid Mark = "invalid" // the browser's own validation message
	MarkItem    Mark = "item"    // in a list
	MarkData    Mark = "data"    // in a table or the navigation, or a label, link or button
)

// Notice is a text on the page.
type Notice struct {
	Text string `json:"text"`
	// Field is the label of the field that the text belongs to.
	Field string `json:"field,omitempty"`
	Mark  Mark   `json:"-"`
	// Near is set for a text in or beside the form or the control.
	Near bool `json:"-"`
	// Old is set for a text that the page showed before the action too, and
	// Redrawn if it was written again since.
	Old     bool `json:"-"`
	Redrawn bool `json:"-"`
	// Gone is set for a text that came and went.
	Gone bool `json:"-"`
}

// Flagged is the text of a notice for a field that is marked invalid without a message.
const Flagged = "marked invalid"
