package workflow

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

const (
	// shortPage is the most rows, links and buttons of a page that is all about the outcome.
	shortPage = 12
	// leadLines is how many sentences at the top of a longer page may still tell the outcome.
	leadLines = 3
	maxNotice = 400 // bytes; anything longer is prose
)

// formState is what became of the submitted form.
type formState int

const (
	formKept formState = iota
	formCleared
	formGone
)

// pageWitness is the page's testimony.
type pageWitness struct {
	state stance
	form  formState
	// The page's messages. Objections are plain. The unread are not understood,
	// and complaints are those among them that sound like a refusal.
	objections, unread, complaints []Notice
	// invalid are the reasons that stood against the form before it was submitted.
	invalid []Notice
	// confirmation is a statement of success, and undoes is set if that is of taking something away.
	confirmation string
	undoes       bool
	courtesy     string

	lines   []string // all new text
	content []Notice // the part of it that is no message

	// bare is set if the page has few rows, links and buttons, and short if few of them are new.
	bare, short bool
	flashes     bool // it has a place for messages, and a word of success there
	announced   bool // a message is marked as one
	uneasy      bool // an unread message is not even styled as a success
	echoes      bool // new text repeats a typed value
	working     bool
}

func (o *Observation) readPage() pageWitness {
	w := pageWitness{form: o.formState(), working: o.Page.Busy}
	structure, fresh := 0, 0
	for _, n := range o.Page.Notices {
		structure, fresh = structure+boolInt(n.Mark == MarkData), fresh+boolInt(!n.Old && n.Mark == MarkData)
		flash := !n.Old && (n.Mark == MarkSuccess || n.Mark == MarkLive)
		w.flashes = w.flashes || flash && words.Read(n.Text, o.Button).Tone == words.Success
	}
	w.bare, w.short = structure <= shortPage, fresh <= shortPage
	at := position{lead: leadLines}
	for _, n := range o.Page.Notices {
		at.controls += boolInt(n.Mark == MarkData && at.begun)
		switch {
		case n.Mark == MarkInvalid:
			w.invalid = append(w.invalid, n)
		case n.Old && (w.flashes || !o.saidAgain(n)): // a list of toasts is drawn whole for each new one
			o.weighOld(&w, n)
		default:
			w.lines = append(w.lines, n.Text)
			o.weigh(&w, n, &at)
		}
	}
	switch {
	case len(w.objections) > 0:
		w.state = against
	case !o.Page.Unseen:
		w.state = inFavour
	}
	return w
}

func (n *Notice) marked() bool {
	return n.Mark == MarkLive || n.Mark == MarkSuccess || n.Mark == MarkError
}

// saidAgain recognises the message that a second write in a row gets, drawn over the first one's.
func (o *Observation) saidAgain(n Notice) bool {
	return n.Redrawn && !o.Page.NewDocument && (n.marked() || words.Read(n.Text, o.Button).Tone == words.Success)
}

// position is how far down the page a text stands.
type position struct {
	begun    bool // new text has come that is no link or row
	controls int  // the links, buttons and cells since then
	lead     int  // how many more sentences count as the top
	leads    bool // this one does
}

// weigh sorts a new text.
func (o *Observation) weigh(w *pageWitness, n Notice, at *position) {
	at.begun = at.begun || n.Mark != MarkData
	own := o.withoutValues(n.Text)
	w.echoes = w.echoes || own != tidy(n.Text)
	if n.Mark == MarkData || !strings.ContainsFunc(own, unicode.IsLetter) && n.Field == "" {
		o.weighContent(w, n, own)
		return
	}
	said, sentence := o.read(own[:min(len(own), maxNotice)]), words.IsSentence(own)
	at.leads = at.lead > 0 && (sentence || n.Mark == MarkHeading)
	at.lead -= boolInt(at.leads)
	if !o.isMessage(w, n, said, sentence, *at) {
		o.weighContent(w, n, own)
		return
	}
	w.announced = w.announced || n.marked()
	switch {
	case o.mayTellOfItsDeed(said, own):
		w.unread, w.uneasy = append(w.unread, n), true
	case o.objects(w, n, said, own):
		w.objections = append(w.objections, n)
	case said.Tone == words.Working, trailsOff(own):
		w.working = w.working || !n.Gone
	case said.Understood && said.Tone == words.Success:
		w.confirmation, w.undoes = cmp.Or(w.confirmation, n.Text), w.undoes || said.Undoes
	case said.Understood:
		w.courtesy = cmp.Or(w.courtesy, n.Text)
	default:
		w.unread, w.uneasy = append(w.unread, n), w.uneasy || n.Mark != MarkSuccess
		if !n.marked() {
			w.content = append(w.content, n)
		}
		if w.complains(n, said) {
			w.complaints = append(w.complaints, n)
		}
	}
}

// weighContent takes in a text that stands where no message does. If little else has changed, it may be one all the
// same: a "Not sent" in the new row, or a link that is a whole sentence. That is a doubt, and no refusal.
func (o *Observation) weighContent(w *pageWitness, n Notice, own string) {
	w.content = append(w.content, n)
	if !w.short || o.Page.NewDocument || !SamePage(o.Page.URL, o.Page.From) {
		return
	}
	own = own[:min(len(own), maxNotice)]
	speaks := n.Near && strings.Contains(own, " ") && words.HasFullStop(own) && own == tidy(n.Text)
	if said := words.Read(own, o.Button); said.Tone == words.Failure || speaks && !said.Understood {
		w.unread, w.uneasy = append(w.unread, n), true
	}
}

// complains reports whether an unread message sounds or looks like a refusal. Far from the form, a colour may be about anything.
func (w *pageWitness) complains(n Notice, said words.Reading) bool {
	switch n.Mark {
	case MarkSuccess:
		return false
	case MarkError:
		return true
	}
	return said.Tone >= words.Complaint || n.Mark == MarkRed && (n.Near || w.bare)
}

// weighOld weighs a text that was there before. A second submit in a row may get the same refusal as the first.
func (o *Observation) weighOld(w *pageWitness, n Notice) {
	if w.form == formGone || !n.marked() {
		return
	}
	refuses := n.Field != "" || words.Read(n.Text, "").Tone >= words.Complaint
	switch {
	case n.Redrawn && refuses:
		w.unread, w.complaints, w.uneasy = append(w.unread, n), append(w.complaints, n), true
	case n.Mark == MarkError && !n.Redrawn:
		w.invalid = append(w.invalid, n)
	}
}

// quote returns what the page says, other than its objections: the marked messages if there are any.
func (w *pageWitness) quote() string {
	var texts []string
	for _, n := range w.unread {
		if (n.marked() || !w.announced) && len(texts) < 2 {
			texts = append(texts, n.Text)
		}
	}
	said := cmp.Or(w.confirmation, w.courtesy)
	return strings.TrimSpace(said + " " + strings.Join(texts, " "))
}

func (o *Observation) formState() formState {
	total, present, typed, emptied := 0, 0, 0, 0
	for i := range o.Values {
		v := &o.Values[i]
		total, present = total+boolInt(!v.Earlier), present+boolInt(v.Present)
		// Servers blank a password when they send a form back.
		if telling := !v.Secret || o.filled() == 0; telling && v.Present && v.Kind == Typed && !v.empty() {
			typed, emptied = typed+1, emptied+boolInt(strings.Join(v.After, "") == "")
		}
	}
	switch {
	case present*2 < total || present == 0:
		return formGone
	case emptied > 0 && emptied*2 >= typed:
		return formCleared
	}
	return formKept
}
