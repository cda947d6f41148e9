package extract

import (
	"slices"
	"strings"
)

// A use is a number of the sentence that the passage has too, with the passage's numbers that agree and those that do not.
type use struct {
	figure
	backers, others []figure
}

// misused finds the numbers that the passage gives for something else.
func (t *trial) misused(uses []use) (flaws []Flaw) {
	if flaw, ok := t.otherNumberInCopy(uses); ok {
		return []Flaw{flaw}
	}
	for _, u := range uses {
		taken := func(rival figure) bool {
			return rival.isLike(u.backers[0]) && (t.takesPlaceOf(u, rival) || slices.ContainsFunc(uses, func(v use) bool { return u.swappedWith(v, rival) }))
		}
		if at := slices.IndexFunc(u.others, taken); at >= 0 && !u.inDate {
			flaws = append(flaws, Flaw{MisusedNumber, u.text, u.others[at].text})
		}
	}
	return flaws
}

// isLike reports whether one number could be taken for the other.
func (f figure) isLike(other figure) bool {
	counts := f.Digits != "" || f.Unit.Kind != ""
	return counts && f.Unit.Kind == other.Unit.Kind && f.column == other.column && f.inDate == other.inDate
}

// leaning weighs the words around a number that belong to a rival. It is -1 if any is its backers' alone.
func (u use) leaning(rival figure) (weight int) {
	if u.year != "" && rival.year != "" && u.backers[0].year != "" {
		if slices.ContainsFunc(u.backers, func(b figure) bool { return b.year == u.year }) {
			return -1
		}
		if u.year == rival.year {
			return 2
		}
	}
	for _, stem := range u.about {
		forOwn := slices.ContainsFunc(u.backers, func(b figure) bool { return slices.Contains(b.about, stem) })
		switch forRival := slices.Contains(rival.about, stem); {
		case forOwn && !forRival:
			return -1
		case forOwn || !forRival:
		case rival.column, len(lexicon().sides[stem]) > 0, stem == u.after && stem == rival.after:
			weight += 2
		default:
			weight++
		}
	}
	return weight
}

// takesPlaceOf holds if the words around a number are a rival's. One such word is enough where the
// passage tells the two apart by little else, and the sentence has none of the backers' own.
func (t *trial) takesPlaceOf(u use, rival figure) bool {
	weight := u.leaning(rival)
	if weight != 1 {
		return weight > 1
	}
	own := slices.DeleteFunc(slices.Clone(u.backers[0].about), func(stem string) bool { return slices.Contains(rival.about, stem) })
	parallel := len(own) < len(u.backers[0].about) || u.lead == rival.lead && u.lead == u.backers[0].lead
	return parallel && len(own) > 0 && !slices.ContainsFunc(own, t.said.has)
}

// swappedWith reports whether v is the rival's number, and the two stand in each other's places.
func (u use) swappedWith(v use, rival figure) bool {
	if !slices.ContainsFunc(v.backers, func(b figure) bool { return b.text == rival.text }) {
		return false
	}
	mine := u.backers[0]
	a, b := u.leaning(rival), v.leaning(mine)
	ledAlike := u.lead == rival.lead && v.lead == mine.lead && listed(u.lead, "from to") && listed(v.lead, "from to")
	return min(a, b) >= 0 && a+b > 0 || ledAlike && u.lead != v.lead
}

// otherNumberInCopy compares the numbers of a sentence that is otherwise the passage's, word for word.
func (t *trial) otherNumberInCopy(uses []use) (Flaw, bool) {
	said, source := t.said.withoutNumbers(), t.source.withoutNumbers()
	at := strings.Index(source, said)
	if at < 0 || len(uses) < 2 || strings.Count(source, said) > 1 {
		return Flaw{}, false
	}
	first := strings.Count(source[:at], " ")
	for _, u := range uses {
		from, to := t.said.at(u.Start), t.said.at(u.End)
		if from < to && t.said.phrase(from, to) != t.source.phrase(first+from, first+to) && !t.said.inLooseList(from, to) {
			return Flaw{MisusedNumber, u.text, t.source.span(first+from, first+to)}, true
		}
	}
	return Flaw{}, false
}

// withoutNumbers returns the keys with one sign for any number.
func (w *words) withoutNumbers() string {
	var b strings.Builder
	for i := range w.list {
		if w.class(i).numeric() {
			b.WriteString(" #")
		} else {
			b.WriteString(" " + w.key(i))
		}
	}
	return b.String() + " "
}

// inLooseList reports whether words from..to-1 are one of several numbers whose order says nothing, as in "2, 4 or 8".
func (r *reading) inLooseList(from, to int) bool {
	beside := func(i, step int) bool {
		if listed(r.key(i), "and or") {
			return r.class(i + step).numeric()
		}
		return r.class(i).numeric() && r.gap(max(i, i-step)) == ", "
	}
	closes := to == len(r.list) || !r.isSubject(to) || r.gap(to) != " "
	return !r.has(stem("respectively")) && (beside(from-1, -1) || closes && beside(to, 1))
}
