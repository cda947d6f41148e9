package workflow

import (
	"maps"
	"slices"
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
	// unmoved is set if the very address that was written to answers as it did before.
	unmoved bool
	// bylined is set if all that the next page left unread is a byline, which the server gives each time.
	bylined bool
}

func (t *trial) readBack() keptWitness {
	w := keptWitness{lost: map[string]string{}}
	asked, has := false, map[*Value]bool{}
	claims := t.sentClaims()
	// Other values count if the server has gained them: those that a refused form held already, and choices that went as ids.
	standing := slices.DeleteFunc(t.entered(), func(v *Value) bool { return slices.Contains(claims, v) || t.deletes() })
	for i := range t.Sources {
		s := &t.Sources[i]
		r := t.newRereading(s)
		asked = asked || r != nil && s.Again != nil
		if t.subjectLeft(s) || r.showsDeed() {
			w.evidence = evidence{found: true, whole: true}
		}
		w.bylined = w.bylined || r.hasBylines()
		if !r.trusted() {
			continue
		}
		for _, v := range slices.Concat(claims, standing) {
			traceable := len(r.since) == 0 || t.sent.payload.recognises(v) || slices.Contains(claims, v)
			has[v] = has[v] || traceable && r.gained(v)
		}
		maps.Copy(w.lost, r.lost(claims))
		w.unmoved = w.unmoved || r.unmoved()
	}
	claims = append(claims, slices.DeleteFunc(standing, func(v *Value) bool { return !has[v] })...)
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
	w.lacks, w.unmoved = asked && !w.found && len(claims) > 0, w.unmoved && !w.found
	return w
}

// noteSaved says which values the server has although the write as a whole did not go through.
func (t *trial) noteSaved() {
	if len(t.kept.saved) > 0 {
		t.j.Partial, t.j.Saved = true, t.kept.saved
	}
}
