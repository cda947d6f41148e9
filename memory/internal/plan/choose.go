package plan

import (
	"cmp"
	"slices"
	"strings"
)

// Fold returns the form in which two labels or values are compared.
func Fold(text string) string { return strings.Join(Words(text), " ") }

type known struct {
	Fact
	meaning
}

// A candidate of lower rank is better. Two of one rank leave no margin.
type candidate struct {
	fact  *known
	rank  int
	doubt string
}

type chooser struct {
	form     Form
	facts    []*known
	byKey    map[string]*known
	mappings []Mapping
	asked    []meaning
}

func newChooser(form Form, facts []Fact, mappings []Mapping) *chooser {
	c := &chooser{form: form, mappings: mappings, byKey: map[string]*known{}}
	for _, f := range facts {
		k := &known{f, meaningOf(nameWords(f.Key))}
		c.facts, c.byKey[Key(f.Key)] = append(c.facts, k), k
	}
	c.composeName()
	personal := false
	for _, f := range form.Fields {
		m := describe(f, form.Title)
		c.asked = append(c.asked, m)
		personal = personal || in(" email tel street-address bday ", m.purpose) || f.Type == "email"
	}
	// A bare "Name" is the user's only among other questions about the user.
	for i, m := range c.asked {
		if m.purpose == "name" && personal && form.Fields[i].Section == "" {
			c.asked[i].generic = false
		}
	}
	return c
}

// composeName offers a full name where only its parts are known.
func (c *chooser) composeName() {
	plain := func(purpose string) (found []*known) {
		for _, k := range c.facts {
			if k.purpose == purpose && k.qualifiers == 0 && !k.other {
				found = append(found, k)
			}
		}
		return found
	}
	given, family := plain("given-name"), plain("family-name")
	// East Asian names put the parts in the other order.
	if len(plain("name")) == 0 && len(given) == 1 && len(family) == 1 && !strings.ContainsFunc(given[0].Value, func(r rune) bool { return r >= 0x2E80 }) {
		g, f := given[0], family[0]
		c.facts = append(c.facts, &known{
			Fact{Key: g.Key + " + " + f.Key, Value: g.Value + " " + f.Value, LearnedOn: cmp.Or(g.LearnedOn, f.LearnedOn)},
			meaning{purpose: "name"},
		})
	}
}

// Choose returns a choice for each field of the form. The mappings are those
// of the form's site.
func Choose(form Form, facts []Fact, mappings []Mapping) []Choice {
	c := newChooser(form, facts, mappings)
	choices := make([]Choice, len(form.Fields))
	for i := range choices {
		choices[i] = c.choose(i)
	}
	c.doubtSecondParties(choices)
	c.doubtRepeats(choices)
	c.doubtOwners(choices)
	return choices
}

func (c *chooser) choose(i int) Choice {
	var suggestion Choice
	for _, step := range []struct {
		basis Basis
		find  func(int) []candidate
	}{{Playbook, c.byPlaybook}, {Autocomplete, c.byToken}, {SimilarForm, c.bySimilarForm}, {Search, c.bySearch}} {
		choice := c.settle(i, step.basis, step.find(i))
		if choice.Sure() {
			return choice
		}
		if suggestion.Fact == "" {
			suggestion = choice
		}
		if step.basis == Playbook && choice.Fact != "" {
			break // the field is known to want this fact, so no other will do
		}
	}
	suggestion.Other = c.asked[i].other
	return suggestion
}

func (c *chooser) settle(i int, basis Basis, candidates []candidate) Choice {
	asked := c.asked[i]
	// The user's own facts and someone else's never stand in for each other.
	candidates = slices.DeleteFunc(candidates, func(k candidate) bool {
		return k.fact == nil || k.fact.other != asked.other && (asked.other || basis != Playbook)
	})
	if len(candidates) == 0 {
		return Choice{}
	}
	compare := func(a, b candidate) int {
		return cmp.Or(before(a.doubt == "", b.doubt == ""), cmp.Compare(a.rank, b.rank),
			before(a.fact.LearnedOn == "", b.fact.LearnedOn == ""), before(a.fact.LearnedOn == c.form.Site, b.fact.LearnedOn == c.form.Site))
	}
	slices.SortStableFunc(candidates, compare)
	top := candidates[0]
	choice := Choice{Fact: top.fact.Key, Value: top.fact.Value, Basis: basis, Doubt: top.doubt, Other: asked.other}
	switch {
	case choice.Doubt != "":
	case asked.other && basis != Playbook:
		choice.Doubt = "the field is about someone else"
	case slices.ContainsFunc(candidates, func(k candidate) bool { return compare(top, k) == 0 && k.fact.Value != top.fact.Value }):
		choice.Doubt = "another fact fits as well"
	case !fits(c.form.Fields[i], top.fact.Value):
		choice.Doubt = "the value does not fit the field"
	case top.fact.LearnedOn != "" && top.fact.LearnedOn != c.form.Site:
		choice.Doubt = "it was learned on another site"
	case c.form.Fields[i].Type == "checkbox" && basis != Playbook:
		choice.Doubt = "only a playbook ticks a box"
	}
	return choice
}

// before orders what has a property ahead of what has not.
func before(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// Covers reports whether a mapping is about field i of the form.
func Covers(m Mapping, form Form, i int) bool {
	same := func(f Field) bool { return Fold(f.Label) == Fold(m.Label) && Fold(f.Section) == Fold(m.Section) }
	if m.Form != form.Key || !same(form.Fields[i]) {
		return false
	}
	twin := slices.ContainsFunc(form.Fields[:i], same) || slices.ContainsFunc(form.Fields[i+1:], same)
	return !twin && m.Label != "" || m.Name != "" && m.Name == form.Fields[i].Name
}

// byPlaybook follows the latest lesson.
func (c *chooser) byPlaybook(i int) []candidate {
	var latest *Mapping
	for j, m := range c.mappings {
		if Covers(m, c.form, i) && (latest == nil || m.Taught.After(latest.Taught)) {
			latest = &c.mappings[j]
		}
	}
	if latest == nil {
		return nil
	}
	return []candidate{{fact: c.byKey[Key(latest.Fact)]}}
}

func (c *chooser) byToken(i int) []candidate {
	asked, token := c.asked[i], tokenOf(c.form.Fields[i].Autocomplete)
	if token == "" || asked.purpose != "" && asked.purpose != token {
		return nil // a person would go by the label
	}
	if token == "bday" || token == "organization" || token == "organization-title" {
		asked.qualifiers &^= qualifiersOf([]string{"birth", "work"})
	}
	return c.byPurpose(token, asked.qualifiers)
}

func (c *chooser) byPurpose(purpose string, qualifiers uint) (found []candidate) {
	for _, k := range c.facts {
		if k.purpose != purpose {
			continue
		}
		match := candidate{fact: k, rank: distance(qualifiers, k.qualifiers)}
		if match.rank < 0 {
			match.doubt = "the field may ask for another one"
		}
		found = append(found, match)
	}
	return found
}

const vague = "the label does not say whose it is"
