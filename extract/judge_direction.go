package extract

import (
	"slices"
	"strings"
)

// opposites finds a word of the sentence where the passage has its opposite.
func (t *trial) opposites() []Flaw {
	// Only the first few uses of a word are compared, which bounds the work on repetitive text.
	const uses = 4
	for i := range t.said.list {
		for j := range t.source.list {
			if t.said.isAmongFirst(i, uses) && t.source.isAmongFirst(j, uses) && t.reverses(i, j) {
				return []Flaw{{OtherDirection, t.said.withParticle(i), t.source.withParticle(j)}}
			}
		}
	}
	return nil
}

func (r *reading) isAmongFirst(i, uses int) bool {
	places := r.places[r.stems[i]]
	return len(places) <= uses || i < places[uses]
}

// sense is the root of word i, or that of the word which its phrase stands for.
func (r *reading) sense(i int) string {
	switch key := r.key(i); {
	case r.code[i]:
		return ""
	case key == "least" && r.key(i-1) == "at":
		return "minimum"
	case key == "most" && r.key(i-1) == "at", key == "up" && r.key(i+1) == "to":
		return "maximum"
	case listed(key, "on over under") && !r.isPredicate(i), key == "longer" && r.key(i-1) == "no":
		return ""
	default:
		return root(key)
	}
}

// isPredicate tells "is on" and "over 5" from "on disk" and "over a network".
func (r *reading) isPredicate(i int) bool {
	if r.key(i) != "on" {
		return r.class(i + 1).numeric()
	}
	return listed(r.key(i-1), "is to turn turns turned") && (r.gap(i+1) != " " || listed(r.key(i+1), "by and or"))
}

func (r *reading) withParticle(i int) string {
	if r.key(i-1) == "at" {
		return r.span(i-1, i+1)
	}
	return r.span(i, i+1)
}

// reverses reports whether the sentence's word i turns round the passage's word j.
func (t *trial) reverses(i, j int) bool {
	said, given := t.said.senses[i], t.source.senses[j]
	if said == "" || given == "" {
		return false
	}
	if t.said.undoes(i, given) || t.source.undoes(j, said) {
		alone := !t.source.hasSense(said, t.said.undoes(i, given)) && !t.said.hasSense(given, t.source.undoes(j, said))
		return alone && t.alike(i, j)
	}
	for _, s := range lexicon().sides[said] {
		switch sides := lexicon().sides[given]; {
		case slices.Contains(sides, s.opposite()):
			alone := !t.source.takes(s) && !t.said.takes(s.opposite())
			converse := s.compares && t.crossed(i, j)
			if (alone || t.sameSlot(i, j)) && !converse && t.alike(i, j) {
				return true
			}
		case s.compares && slices.Contains(sides, s):
			if t.crossed(i, j) && t.crossedBack(i, j) && t.said.isNegated(i) == t.source.isNegated(j) {
				return true
			}
		}
	}
	return false
}

// undoes reports whether word i is another's root with a prefix that negates it.
func (r *reading) undoes(i int, other string) bool {
	if r.key(i-1) == "non" {
		return false
	}
	prefix, ok := strings.CutSuffix(r.senses[i], other)
	// Many short words begin with these by chance: "input", "about".
	if listed(prefix, "in im il ir de a") {
		return ok && len(other) >= 5
	}
	return ok && len(other) >= 3 && listed(prefix, "un non dis")
}

// hasSense reports whether the text has a word of that root. For one with a negating prefix, "non-" will do as well.
func (r *reading) hasSense(sense string, prefixed bool) bool {
	for i := range r.list {
		if r.senses[i] == sense || prefixed && r.key(i-1) == "non" && strings.HasSuffix(sense, r.senses[i]) {
			return true
		}
	}
	return false
}

// takes reports whether any word of the text is on that side.
func (r *reading) takes(s side) bool {
	for i := range r.list {
		if slices.Contains(lexicon().sides[r.senses[i]], s) {
			return true
		}
	}
	return false
}

// alike reports whether two words are said of the same thing, and both or neither is denied.
func (t *trial) alike(i, j int) bool {
	const reach = 3
	near := func(step int) bool { return shareAny(t.said.beside(i, step, reach), t.source.beside(j, step, reach)) }
	// Where the words around are the same, one further on such as "error" denies nothing.
	if t.sameSlot(i, j) && slices.Equal(t.said.denialsBefore(i), t.source.denialsBefore(j)) {
		return true
	}
	return (near(-1) || near(1) || t.sameSlot(i, j)) && t.said.isDenied(i, t.source) == t.source.isDenied(j, t.said)
}

// denialsBefore returns the stems of the words before word i in its clause that may deny it.
func (r *reading) denialsBefore(i int) (stems []string) {
	for j := r.clauses[i]; j < i; j++ {
		if r.mayDeny(j) {
			stems = append(stems, r.stems[j])
		}
	}
	return stems
}

// sameSlot reports whether the two words have the same two words on one side and one on the other,
// and the passage nowhere has the sentence's word between those.
func (t *trial) sameSlot(i, j int) bool {
	fits := func(j int) bool {
		same := func(step int) bool { return t.said.stem(i+step) == t.source.stem(j+step) }
		return same(-1) && same(1) && same(-2) && same(2)
	}
	return fits(j) && !slices.ContainsFunc(t.source.places[t.said.stems[i]], func(k int) bool { return fits(k) || t.source.sharesVerb(k) })
}

// sharesVerb recognises the second subject of "reads end after 3 s and writes after 6 s".
func (r *reading) sharesVerb(i int) bool {
	return r.key(i-1) == "and" && r.isSubject(i) && (r.class(i+1).numeric() || listed(r.key(i+1), "after within at in"))
}

// crossed reports whether what the sentence compares with stands, in the passage, on the other side of the comparison.
func (t *trial) crossed(i, j int) bool { return t.said.crosses(i, t.source, j) }

func (t *trial) crossedBack(i, j int) bool { return t.source.crosses(j, t.said, i) }

// crosses reports whether the far end of r's comparison at word i stands only before other's at word j.
func (r *reading) crosses(i int, other *reading, j int) bool {
	_, end := r.clause(i)
	for k := i; k < end; k++ {
		if r.key(k) == "than" {
			i = k
			break
		}
	}
	// "Before X, do Y" puts both ends after the word.
	if i == r.clauses[i] || j == other.clauses[j] {
		return false
	}
	for k := i + 1; k < end; k++ {
		places := other.places[r.stems[k]]
		if !r.isSubject(k) || len(places) == 0 {
			continue
		}
		if before, after := places[0] < j, places[len(places)-1] > j; before != after {
			return before
		}
	}
	return false
}

// exchanged finds two things that have changed places around the same words: "from A to B" for "from B to A".
func (t *trial) exchanged() []Flaw {
	const widest = 8
	said, source := t.said.units(), t.source.units()
	for a := range said {
		for b := a + 2; b < min(len(said), a+widest); b++ {
			if !said[a].subject || !said[b].subject || said[a].key == said[b].key || isSymmetric(said[a+1:b]) {
				continue
			}
			turned := slices.Concat(said[b:b+1], said[a+1:b], said[a:a+1])
			if containsRun(source, turned) && !containsRun(source, said[a:b+1]) && !containsRun(said, turned) {
				return []Flaw{{OtherDirection, t.said.span(said[a].from, said[b].to), ""}}
			}
		}
	}
	return nil
}

// A unit is a word, or the several words of one name.
type unit struct {
	key      string
	from, to int
	subject  bool
}

func (r *reading) units() []unit {
	var all []unit
	for i := range r.list {
		if last := len(all) - 1; last >= 0 && !strings.ContainsAny(r.gap(i), spacing) && r.class(i) != unspaced {
			all[last].key, all[last].to = all[last].key+" "+r.key(i), i+1
		} else if !listed(r.key(i), "a an the") {
			all = append(all, unit{r.key(i), i, i + 1, r.isSubject(i)})
		}
	}
	return all
}

// isSymmetric reports whether two things may stand in either order around these words.
func isSymmetric(between []unit) bool {
	const symmetric = "and or nor with equal equals equivalent same like versus vs also called alias differs und oder et ou y e o и"
	return len(between) == 1 && listed(between[0].key, "is are of") ||
		slices.ContainsFunc(between, func(u unit) bool { return listed(u.key, symmetric) })
}

func containsRun(units, run []unit) bool {
	for at := 0; at+len(run) <= len(units); at++ {
		if slices.EqualFunc(units[at:at+len(run)], run, func(a, b unit) bool { return a.key == b.key }) {
			return true
		}
	}
	return false
}
