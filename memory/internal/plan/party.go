package plan

import "slices"

// titleNamesOther reports whether a form's title says that it is about someone else.
func titleNamesOther(title string) bool {
	words := Words(title)
	if len(words) > 0 && in(sharingVerbs, words[0]) && !anyIn(selfWords, words) {
		return true
	}
	var telling []string
	adds := false
	for i, word := range words {
		endsOr := func(list string) bool { return i+1 == len(words) || in(list, words[i+1]) }
		addsPerson := adds && in(people+listedPeople+roleTitles, word) && endsOr(" to for ")
		yourPerson := i > 0 && in(selfWords, words[i-1]) && in(roleTitles, word) && endsOr(" s details information ")
		switch {
		case addsPerson, yourPerson:
			return true
		case !in(roleTitles, word):
			telling = append(telling, word)
		}
		adds = word == "add" || adds && in(" a an new ", word)
	}
	return namesOther(telling)
}

// placeNamesOther reports whether what stands over a field, or its control's name, says that it is about someone else.
func placeNamesOther(f Field, title string) bool {
	section := Words(f.Section)
	if namesOther(section) || namesOther(nameWords(f.Name)) || titleNamesOther(f.Lead) || slices.ContainsFunc(f.Notes, titleNamesOther) {
		return true
	}
	return !anyIn(selfWords+"you ", section) && titleNamesOther(title)
}

// doubtSecondParties goes by a form's shape, whatever its headings say: where
// several sections each ask for a name, only one is taken to be the user's.
func (c *chooser) doubtSecondParties(choices []Choice) {
	var parties []string
	owner, certain := 0, false
	for i, f := range c.form.Fields {
		if !c.namesParty(i) || slices.Contains(parties, f.part()) {
			continue
		}
		if parties = append(parties, f.part()); saysSelf(f) && !certain {
			owner, certain = len(parties)-1, true
		}
	}
	for i, f := range c.form.Fields {
		at := slices.Index(parties, f.part())
		secondParty := at >= 0 && at != owner && f.part() != "" && !saysSelf(f)
		guessed := choices[i].Sure() && choices[i].Basis != Playbook
		if secondParty && guessed && c.asked[i].qualifiers&(billing|shipping) == 0 {
			choices[i].Doubt = "this part of the form may be about a second person"
		}
	}
}

// namesParty reports whether field i asks for the name of a person who could be the user.
func (c *chooser) namesParty(i int) bool {
	asked := c.asked[i]
	if !in(" name given-name family-name ", asked.purpose) || asked.other || asked.qualifiers&^soft != 0 {
		return false
	}
	for j, f := range c.form.Fields {
		if f.part() == c.form.Fields[i].part() && in(" email tel ", c.asked[j].purpose) {
			return true
		}
	}
	return !asked.generic
}

func saysSelf(f Field) bool {
	return anyIn(selfWords, Words(f.Label)) || addressesUser(Words(f.part()))
}

// doubtRepeats keeps a guess from putting one value in two places, such as
// under two people's headings. A confirmation and a second address are exempt.
func (c *chooser) doubtRepeats(choices []Choice) {
	before := slices.Clone(choices)
	personal := func(i int) bool {
		f := c.form.Fields[i]
		return anyIn(personalWords, Words(f.Section)) || anyIn(selfWords, Words(f.Label)) || before[i].Basis == Playbook
	}
	confirms := func(i int) bool {
		return anyIn(" confirm confirmation repeat retype again re wiederholen confirmer confirmar ", Words(c.form.Fields[i].Label))
	}
	repeats := func(a, b Choice) bool { return a.Sure() && b.Sure() && a.Fact == b.Fact }
	mayRepeat := func(i, j int) bool {
		return confirms(i) || confirms(j) || (c.asked[i].qualifiers^c.asked[j].qualifiers)&(billing|shipping) != 0
	}
	for i, choice := range before {
		for j, rival := range before {
			if i == j || choice.Basis == Playbook || !repeats(choice, rival) || mayRepeat(i, j) {
				continue
			}
			first := i < j && (c.form.Fields[i].Section == "" || personal(i))
			if wins := personal(i) && !personal(j) || personal(i) == personal(j) && first; !wins {
				choices[i].Doubt = "the form asks for it twice"
			}
		}
	}
}
