package workflow

import (
	"slices"

	"github.com/readback-mcp/readback/workflow/internal/wire"
)

// sentWitness is the testimony of the requests: did the verified values reach the server?
type sentWitness struct {
	state stance
	// gap says why it is unread, and answerer what stood in for the server.
	gap      string
	answerer Answerer

	payload     *payload
	uploads     []*Value // the files that went up before, and that the write refers to
	seen        []string
	unchecked   []string
	differences []Difference
	// differsNow is set for a difference in this step. The values of earlier ones may be sent at the end.
	differsNow bool
}

func (t *trial) readRequests() sentWitness {
	var params []wire.Param
	var w sentWitness
	for i, c := range t.main {
		if !retried(c, t.main[i+1:]) {
			params = append(params, c.sent.params...)
		}
		if c.Answerer != "" {
			w.answerer = c.Answerer
		}
	}
	w.payload = newPayload(params)
	w.uploads = t.earlierUploads()
	c := t.decisive()
	comparison := t.newComparison(w.payload)
	comparison.sealed = c.carries == 0 && c.sealed() || t.signsInByHeader(c)
	for i := range t.Values {
		if v := &t.Values[i]; v.Verified {
			found, got := comparison.find(v)
			// A number or a tick has no name there, and need not be spelt out.
			if nameless := c.synced || wire.Binary(c.Payload); nameless && found == omitted && !v.telling() {
				found = uncomparable
			}
			w.note(v, found, got)
		}
	}
	recognised := c.carries > 0 || c.Document || comparison.sealed || t.named(c)
	switch {
	case len(w.differences) > 0:
		w.state = against
	case w.answerer != "":
		w.gap = w.answerer.gap()
	case !recognised && t.filled() > 0 && t.j.Total > 0 && !t.Formless:
		w.gap, w.seen = "no request carried the values", nil
	default:
		w.state = inFavour
	}
	return w
}

// earlierUploads finds the files of a write that has no field for them.
func (t *trial) earlierUploads() (files []*Value) {
	for _, x := range t.Earlier {
		upload := t.newCall(x)
		earlier := traffic{main: []*call{upload}}
		for _, name := range upload.files() {
			known := slices.ContainsFunc(t.Values, func(v Value) bool { return slices.Contains(v.Shown, name) })
			named := len(t.decisive().sent.byText[tidy(name)]) > 0
			if !known && (named || earlier.follows(t.decisive())) {
				files = append(files, &Value{Label: name, Kind: Attached, Shown: []string{name}, Verified: true})
			}
		}
	}
	return files
}

func (a Answerer) gap() string { return string(a) + " answered, so the server may not have it" }

func (w *sentWitness) note(v *Value, found finding, got string) {
	if v.Secret {
		got = ""
	}
	stage := map[finding]Stage{omitted: Omitted, altered: Sent, lost: Lost}[found]
	switch {
	case found == seen:
		w.seen = append(w.seen, v.Label)
	case found == uncomparable:
		w.unchecked = append(w.unchecked, v.Label)
	case found != omitted || !v.Optional:
		w.differences = append(w.differences, Difference{Field: v.Label, Stage: stage, Got: got})
		w.differsNow = w.differsNow || !v.Earlier && (found == altered || len(w.payload.params) > 0)
	}
}
