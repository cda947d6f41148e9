package extract

import (
	"slices"
	"strings"
)

// negations finds a word that one of the two texts denies and the other affirms.
func (t *trial) negations() []Flaw {
	if denied := t.said.deniesIn(t.source); denied != "" && !t.leadDenies() {
		return []Flaw{{Fault: OtherPolarity, Subject: denied}}
	}
	if denied := t.source.deniesIn(t.said); denied != "" {
		return []Flaw{{Fault: OtherPolarity, Instead: denied}}
	}
	return nil
}

// leadDenies reports whether the passage stands under words such as "Not supported:".
func (t *trial) leadDenies() bool {
	return slices.ContainsFunc(t.passages, func(p Passage) bool {
		lead := read(p.Lead + " " + strings.Join(p.Columns, " "))
		return slices.ContainsFunc(lead.list, func(w word) bool { return lead.mayDeny(lead.at(int(w.start))) })
	})
}

// negates reports whether word i is a plain negation.
func (r *reading) negates(i int) bool {
	key, next := r.key(i), r.key(i+1)
	switch {
	case r.code[i], r.gap(i+1) == "-":
		return false
	case key == "t":
		return i > 0 && r.gap(i) == "'"
	case key == "not":
		return !listed(next, "only just") && r.key(i-1) != "or"
	case key == "no":
		return next != "matter"
	}
	return negators.has(key)
}

// mayDeny reports whether word i could carry a negation.
func (r *reading) mayDeny(i int) bool {
	key := r.key(i)
	prefixed := len(key) > 4 && hasPrefix(key, "un non dis") && !hasPrefix(key, "under uni disk disp")
	return r.negates(i) || !r.code[i] && (prefixed || lexicon().denies[root(key)])
}

// isDenied reports whether word i's clause has a negation, or a word that may be one and that other lacks.
func (r *reading) isDenied(i int, other *reading) bool {
	from, to := r.clause(i)
	for j := from; j < to; j++ {
		if j != i && r.mayDeny(j) && (r.negates(j) || !other.has(r.stems[j])) {
			return true
		}
	}
	return false
}

func hasPrefix(key, prefixes string) bool {
	return slices.ContainsFunc(strings.Fields(prefixes), func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// isNegated reports whether a negation stands before word i in its clause.
func (r *reading) isNegated(i int) bool {
	for j := r.clauses[i]; j < i; j++ {
		if r.negates(j) {
			return true
		}
	}
	return false
}

// deniesIn returns a negation of r, with the words that it governs, if other affirms those.
func (r *reading) deniesIn(other *reading) string {
	for i := range r.list {
		if !r.negates(i) {
			continue
		}
		_, end := r.clause(i)
		// "Not until" and "nothing but" affirm with a condition, and "no more than" is a bound.
		if listed(r.key(end), "unless but") && !strings.Contains(r.gap(end), ",") || r.hasAny(i, end, "until except than") {
			continue
		}
		if head := r.affirmedBy(other, i+1, end); head >= 0 {
			if r.key(i) == "t" {
				i--
			}
			return r.span(i, head+1)
		}
	}
	return ""
}

func (r *reading) hasAny(from, to int, few string) bool {
	for i := from; i < to; i++ {
		if listed(r.key(i), few) {
			return true
		}
	}
	return false
}

// affirmedBy returns the first subject of the negated words from..to-1 that other affirms, or -1. Past the
// first, other may be denying in words of its own, so there it must have none that r lacks.
func (r *reading) affirmedBy(other *reading, from, to int) int {
	first := true
	for i := from; i < to && r.key(i) != "whether"; i++ {
		alsoAffirmed := slices.ContainsFunc(r.places[r.stems[i]], func(j int) bool { return !r.isNegated(j) })
		if !r.isSubject(i) || alsoAffirmed {
			continue
		}
		places := other.places[r.stems[i]]
		if len(places) == 0 {
			first = false
			continue
		}
		for _, j := range places {
			start, end := other.clause(j)
			ownWords := slices.ContainsFunc(other.subjects(start, end), func(stem string) bool { return !r.has(stem) })
			if other.isDenied(j, r) || ownWords && !first {
				return -1
			}
		}
		return i
	}
	return -1
}

// foreignNegation finds a sentence that is the passage's words but for a negation, in any language of the list.
func (t *trial) foreignNegation() []Flaw {
	said := t.said.negation(0, len(t.said.list))
	from, to, missing := len(t.source.list), 0, 0
	for i, stem := range t.said.stems {
		if places := t.source.places[stem]; len(places) > 0 {
			from, to = min(from, places[len(places)-1]), max(to, places[0]+1)
		} else if t.said.negation(i, i+1) == "" {
			missing++
		}
	}
	if missing*5 > len(t.said.list) || from >= to {
		return nil
	}
	if said != "" && t.source.negation(0, len(t.source.list)) == "" {
		return []Flaw{{Fault: OtherPolarity, Subject: said}}
	}
	for _, given := range []string{t.source.negation(from, to), t.source.negationBefore(from), t.source.negationAfter(to)} {
		if said == "" && given != "" {
			return []Flaw{{Fault: OtherPolarity, Instead: given}}
		}
	}
	return nil
}
