package workflow

import (
	"maps"
	"slices"

	"github.com/readback-mcp/readback/workflow/internal/wire"
)

// keptWitness is the testimony of the server, asked again.
type keptWitness struct {
	evidence
	// saved names the values that it has now and lacked before, and lost maps
	// those that it has otherwise to what it has.
	saved []string
	lost  map[string]string
	// lacks is set if it was asked, and shows nothing of the write.
	lacks bool
}

func (t *trial) readBack() keptWitness {
	w := keptWitness{lost: map[string]string{}}
	asked, has := false, map[*Value]bool{}
	claims := t.sentClaims()
	for i := range t.Sources {
		s := &t.Sources[i]
		if s.Again == nil {
			continue
		}
		if t.subjectLeft(s) {
			w.evidence = evidence{found: true, whole: true}
		}
		if s.Again.Status/100 != 2 || wire.ReadAnswer(s.Again.Body, t.echo).Broken {
			continue
		}
		r := t.newRereading(s)
		if asked = true; !r.trusted() {
			continue
		}
		lost := map[string]string{}
		for _, v := range claims {
			has[v] = has[v] || r.gained(v)
			if instead := r.instead(v); instead != "" {
				lost[v.Label] = instead
			}
		}
		// The defaults of a blank form are no record, so a lost value needs a form that has another one.
		if written := pageOf(s.URL) == t.decisive().endpoint() && !s.Document; written || r.edits() || slices.ContainsFunc(claims, r.gainedByName) {
			maps.Copy(w.lost, lost)
		}
		// A page that was loaded anew has the control as the server has it.
		redrawn := t.Page.NewDocument && t.Page.Subject.Changed && s.Fresh && SamePage(s.URL, t.Page.URL)
		if !t.valued() && (redrawn || r.gainedAnyOf(t.implied()) || r.lostSubject()) {
			w.evidence = evidence{found: true, whole: true}
		}
	}
	for _, v := range claims {
		if has[v] {
			w.saved = append(w.saved, v.Label)
			delete(w.lost, v.Label)
		}
	}
	if len(w.saved) > 0 {
		w.evidence = survey(claims, func(v *Value) bool { return has[v] })
		w.whole = w.whole && len(w.lost) == 0
	}
	w.lacks = asked && !w.found && t.valued()
	return w
}

// subjectLeft recognises a record's own address that is gone after a removal, and a sign-in page that now sends its visitor on.
func (t *trial) subjectLeft(s *Source) bool {
	if !s.Known {
		return false
	}
	if t.Account != nil {
		return s.Again.Status/100 == 3 && wire.ReadDocument(s.Before).Password
	}
	removes := t.decisive().Method == "DELETE" || Assess(Control{Name: t.Button}) == Deletion
	return removes && (s.Again.Status == 404 || s.Again.Status == 410)
}

// noteSaved says which values the server has although the write as a whole did not go through.
func (t *trial) noteSaved() {
	if len(t.kept.saved) > 0 {
		t.j.Partial, t.j.Saved = true, t.kept.saved
	}
}
