package plan

import (
	"cmp"
	"slices"
)

func (c *chooser) bySimilarForm(i int) (found []candidate) {
	field, asked := c.form.Fields[i], c.asked[i]
	for _, m := range c.mappings {
		fact := c.byKey[Key(m.Fact)]
		if fact == nil {
			continue
		}
		old := describe(Field{Label: m.Label, Section: m.Section, Name: m.Name}, "")
		old.purpose = cmp.Or(old.purpose, fact.purpose)
		sameName, name := m.Name != "" && Fold(m.Name) == Fold(field.Name), nameWords(m.Name)
		match := candidate{fact: fact}
		switch {
		case overlap(asked.core, old.core) == 1:
			if asked.generic && (!sameName || m.Form != c.form.Key) {
				match.doubt = vague
			}
		case asked.purpose != "":
			if match.rank = 10; asked.purpose != old.purpose {
				continue
			}
			if asked.generic {
				match.doubt = vague
			}
		case sameName:
			// A name such as q3 is handed to whichever question comes third.
			telling := related(name, slices.Concat(old.core, fact.core)) || old.purpose != "" && lookUp(coreOf(name)) == old.purpose
			switch match.rank = 20; {
			case c.namesAnother(asked, fact):
				continue
			case telling, related(asked.core, slices.Concat(old.core, fact.core)):
			case related(name, name):
				match.doubt = "the field has a new label"
			default:
				continue
			}
		default:
			continue
		}
		far := distance(asked.qualifiers, old.qualifiers|fact.qualifiers&soft)
		if match.rank += far; far < 0 {
			match.doubt = "the field may ask for another one"
		}
		// What a form taught about "Address" says nothing against a fact that is named "billing address".
		if far > 0 && slices.ContainsFunc(c.byPurpose(asked.purpose, asked.qualifiers), func(k candidate) bool { return asked.purpose != "" && k.rank == 0 && k.fact != fact }) {
			continue
		}
		found = append(found, match)
	}
	return found
}

func (c *chooser) namesAnother(asked meaning, fact *known) bool {
	return slices.ContainsFunc(c.facts, func(k *known) bool { return k != fact && overlap(asked.core, k.core) == 1 })
}

func (c *chooser) bySearch(i int) (found []candidate) {
	asked := c.asked[i]
	if asked.purpose != "" {
		found = c.byPurpose(asked.purpose, asked.qualifiers)
	}
	words := asked.core
	if asked.other {
		words = slices.Concat(coreOf(Words(c.form.Fields[i].Section)), words)
	}
	for _, k := range c.facts {
		switch share := overlap(words, k.core); {
		case asked.purpose != "" && k.purpose == asked.purpose && !asked.other:
		case share == 1 && distance(asked.qualifiers, k.qualifiers) >= 0:
			found = append(found, candidate{fact: k, rank: 5})
		case share >= 0.5 && (asked.purpose == "" || k.purpose == ""):
			found = append(found, candidate{k, 100 - int(50*share), "the names only resemble each other"})
		}
	}
	for j := range found {
		if asked.generic {
			found[j].doubt = vague
		}
	}
	return found
}
