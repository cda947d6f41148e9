package extract

import (
	"net/url"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/internal/chars"
	"github.com/readback-mcp/readback/extract/internal/quantity"
)

// saidNumbers leaves out what is no count: "one" and "a" as words of grammar, and digits in a name or a date of access.
func (t *trial) saidNumbers() []figure {
	mark := '.'
	if !t.said.english {
		mark = quantity.DecimalMark(t.said.text, t.source.text)
	}
	return slices.DeleteFunc(t.said.figures(mark), func(f figure) bool {
		i := t.said.at(f.Start)
		grammar := listed(t.said.key(i), "a an") || strings.EqualFold(f.text, "one")
		// "It cannot have two" says that there is one.
		denied := f.Digits == "" && f.Unit.Kind == "" && t.said.isNegated(i)
		accessed := t.claim.Reference && t.said.inDate(i)
		return grammar || denied || accessed || t.said.code[i]
	})
}

func (t *trial) numbers() (flaws []Flaw) {
	var given []figure
	for _, p := range t.passages {
		given = append(given, p.figures()...)
	}
	var uses []use
	for _, f := range t.saidNumbers() {
		agree, u := t.tolerance(f), use{figure: f}
		for _, g := range given {
			if slices.ContainsFunc(f.readings, func(q quantity.Quantity) bool { return g.backs(q, agree) }) || sameDigits(f, g) {
				u.backers = append(u.backers, g)
			} else {
				u.others = append(u.others, g)
			}
		}
		if len(u.backers) > 0 {
			uses = append(uses, u)
		} else if !t.excuses(f, u.others) {
			flaws = append(flaws, Flaw{Fault: OtherNumber, Subject: f.text})
		}
	}
	return append(flaws, t.misused(uses)...)
}

// sameDigits holds for a number that was copied from a page with another decimal mark.
func sameDigits(f, g figure) bool { return strings.ContainsAny(f.Digits, ".,") && f.text == g.text }

// tolerance returns how closely a number must agree, going by the words before it.
func (t *trial) tolerance(f figure) func(said, source quantity.Quantity) bool {
	i := t.said.at(f.Start)
	before := t.said.key(i - 1)
	if listed(before, "than to") {
		before = t.said.key(i - 2)
	}
	lead := strings.TrimSpace(t.said.text[:f.Start])
	return func(said, source quantity.Quantity) bool {
		switch {
		case said.Equals(source):
			return true
		case approximations.has(before), strings.ContainsRune("~≈约約", chars.Last(lead)):
			return said.Rounds(source)
		case lowerBounds.has(before):
			return said.Rounds(source) && said.Compare(source) < 0 && isRound(said)
		case upperBounds.has(before):
			return said.Rounds(source) && said.Compare(source) > 0 && isRound(said)
		}
		return false
	}
}

func isRound(q quantity.Quantity) bool { return q.Scale > 0 || strings.HasSuffix(q.Digits, "00") }

// excuses reports whether a number that the passage lacks may still be fair: a version from the page's
// title, or a small count of things that the passage lists or spells in another language.
func (t *trial) excuses(f figure, given []figure) bool {
	if f.Unit.Kind == "" && slices.ContainsFunc(t.passages, func(p Passage) bool { return t.namesVersion(f, p) }) {
		return true
	}
	const small = 12
	n, _ := f.Float()
	if f.Digits != "" && t.source.english {
		return f.Unit.Kind == "" && t.source.implies(n)
	}
	if !t.source.english {
		return f.Digits == "" || n <= small && len(given) == 0
	}
	if f.Unit.Kind != "" {
		return false
	}
	hasRival := slices.ContainsFunc(given, func(g figure) bool { return g.Unit.Kind == f.Unit.Kind && shareAny(g.about, f.about) })
	return n <= small && (!hasRival || t.source.implies(n))
}

// implies reports whether the text has a word that stands for a small number.
func (r *reading) implies(n float64) bool {
	for word := range strings.FieldsSeq(map[float64]string{0: "none empty", 1: "single once first", 2: "both twice pair second double", 3: "third triple"}[n]) {
		if r.has(stem(word)) {
			return true
		}
	}
	return false
}

// namesVersion reports whether f follows a name, as in "PostgreSQL 15", and the page's title or address has it too.
func (t *trial) namesVersion(f figure, p Passage) bool {
	i := t.said.at(f.Start)
	if f.Digits == "" || i == 0 {
		return false
	}
	title := scan(sectionNumber().ReplaceAllString(p.Title, ""), false)
	name := t.said.key(i - 1)
	named := t.said.isSubject(i-1) && (!t.said.isLower(i-1) || strings.Contains(title.keys, " "+name+" "))
	if !named && !listed(name, "version v release in") {
		return false
	}
	where := title.text
	if u, err := url.Parse(p.URL); err == nil {
		where += " " + u.Path
	}
	return slices.ContainsFunc(quantity.Scan(where, '.'), func(q quantity.Quantity) bool { return strings.HasPrefix(q.Digits+".", f.Digits+".") })
}

// looseUnits compares units that stand without a number: "taken as seconds".
func (t *trial) looseUnits() (flaws []Flaw) {
	given := t.source.unitWords()
	for unit, word := range t.said.unitWords() {
		for other, instead := range given {
			if _, same := given[unit]; !same && other.Kind == unit.Kind && !t.source.has(stem(word)) {
				flaws = append(flaws, Flaw{OtherNumber, word, instead})
				break
			}
		}
	}
	slices.SortFunc(flaws, func(a, b Flaw) int { return strings.Compare(a.Subject, b.Subject) })
	return flaws
}

// unitWords returns the units that the text names after "in" or "as".
func (r *reading) unitWords() map[quantity.Unit]string {
	found := map[quantity.Unit]string{}
	for i := range r.list {
		if unit, size := quantity.UnitAt(r.span(i, i+1)); size > 1 && listed(r.key(i-1), "in as of") {
			found[unit] = r.span(i, i+1)
		}
	}
	return found
}
