package plan

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/value/words"
)

// Words splits folded text at all but letters and digits. An apostrophe splits too, since a possessive tells whose a field is.
func Words(text string) []string { return strings.FieldsFunc(words.Fold(text), separates) }

func separates(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }

// nameWords also splits camelCase, and digits from letters. Words of a script without spaces stay whole.
func nameWords(name string) (split []string) {
	for _, word := range strings.FieldsFunc(name, separates) {
		if strings.ContainsFunc(word, isUnspaced) {
			split = append(split, Words(word)...)
		} else {
			split = append(split, words.SplitName(word)...)
		}
	}
	return split
}

func isUnspaced(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }

func in(list, word string) bool { return strings.Contains(list, " "+word+" ") }

func anyIn(list string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return in(list, word) })
}

// A meaning is what a field asks for, or what a fact's key names.
type meaning struct {
	core       []string // the words that tell it from others
	purpose    string   // an autocomplete token
	qualifiers uint
	other      bool // it is someone else's
	generic    bool // it could be anything's
}

func coreOf(words []string) (core []string) {
	for _, word := range words {
		if in(numberWords, word) {
			word = "number"
		}
		if !in(fillers, word) {
			core = append(core, word)
		}
	}
	return core
}

func lookUp(core []string) string {
	for _, p := range purposes {
		if len(core) > 0 && in(p.names, strings.Join(core, "")) {
			return p.token
		}
	}
	return ""
}

func qualifiersOf(words []string) (set uint) {
	for i, q := range qualifiers {
		if anyIn(q.words, words) {
			set |= 1 << i
		}
	}
	return set
}

func meaningOf(words []string) meaning {
	m := meaning{core: coreOf(words), qualifiers: qualifiersOf(words), other: namesOther(words)}
	plain := slices.DeleteFunc(slices.Clone(m.core), func(word string) bool { return qualifiersOf([]string{word}) != 0 })
	switch m.purpose = lookUp(m.core); {
	case m.purpose != "":
		m.qualifiers &= soft // the rest is part of the purpose's name, as in "date of birth"
	case slices.Contains(words, "contact") && slices.Equal(m.core, []string{"number"}):
		m.purpose = "tel"
	default:
		m.purpose = lookUp(plain)
	}
	m.generic = len(m.core) == 1 && in(genericLabels, m.core[0]) && !anyIn(selfWords+"full legal contact ", words)
	return m
}

// Purposes returns the purposes that runs of up to three words of text name.
func Purposes(text string) (found []string) {
	core := coreOf(Words(text))
	for i := 0; i < len(core); i++ {
		for n := min(3, len(core)-i); n > 0; n-- {
			if purpose := lookUp(core[i : i+n]); purpose != "" {
				found, i = append(found, purpose), i+n-1
				break
			}
		}
	}
	return found
}

func namesOther(words []string) bool {
	for i, word := range words {
		var next string
		if i+1 < len(words) {
			next = words[i+1]
		}
		rest := coreOf(words[i+1:])
		switch {
		case in(" partner referral gift agent vendor supplier seller sponsor invite invitation ", word) && in(numberWords+"code card ", next):
		case in(otherWords, word),
			next == "s" && !in(ownPossessives, word) && !strings.HasSuffix(word, "name"),
			in(referenceWords, word) && (lookUp(rest) != "" || len(rest) > 0 && len(rest[0]) == 1),
			in(people, word) && in(" 2 3 4 5 6 7 8 9 ", next),
			in(ordinals, word) && in(people, next), // a bare number before it is that of a step: "2. Contact"
			in(" co joint ", word) && in(people+"signer owner ", next):
			return true
		}
		for part := range strings.FieldsSeq(otherParts) {
			if strings.Contains(word, part) {
				return true
			}
		}
	}
	return false
}

// withoutAsides drops what is in brackets, unless that is all there is.
func withoutAsides(label string) string {
	before, rest, found := strings.Cut(label, "(")
	_, after, _ := strings.Cut(rest, ")")
	if !found || len(Words(before+after)) == 0 {
		return label
	}
	return before + " " + after
}

// describe says what a field asks for, given the title of its form.
func describe(f Field, title string) meaning {
	label, section, name := Words(f.Label), Words(f.Section), nameWords(f.Name)
	if len(label) == 0 {
		label = name
	}
	m := meaningOf(label)
	if short := meaningOf(Words(withoutAsides(f.Label))); m.purpose == "" && short.purpose != "" {
		m.purpose, m.generic = short.purpose, short.generic
	}
	around := qualifiersOf(section)
	if m.purpose == "organization" || m.purpose == "organization-title" || m.purpose == "bday" || m.purpose == "" {
		around &= soft // these are the same under any heading
	}
	// A heading such as "New customer" does not ask for a new value.
	m.qualifiers |= around&^qualifiersOf([]string{"new", "other"}) | qualifiersOf(slices.Concat(name, Words(f.Autocomplete)))&soft
	if slices.Contains(Words(f.Autocomplete), "work") {
		m.qualifiers |= qualifiersOf([]string{"work"})
	}
	// "Your name" is the user's under any heading. Otherwise the nearest words decide.
	if !anyIn(selfWords, label) {
		m.other = m.other || placeNamesOther(f, title) || m.purpose != "" && anyIn(referenceWords, slices.Concat(section, Words(f.Lead), name))
	}
	m.generic = m.generic && !anyIn(personalWords, section)
	return m
}

// tokenOf returns the purpose that an autocomplete attribute states.
func tokenOf(autocomplete string) string {
	for token := range strings.FieldsSeq(strings.ToLower(autocomplete)) {
		for _, same := range sameTokens {
			if token == same[0] {
				return same[1]
			}
		}
		for _, p := range purposes {
			if token == p.token {
				return token
			}
		}
	}
	return ""
}

// distance is how far the qualifiers of a value are from those asked for, or -1
// if it is another value.
func distance(asked, offered uint) int {
	clash := func(pair uint) bool { return asked&pair != 0 && offered&pair != 0 && asked&offered&pair == 0 }
	switch {
	case (asked^offered)&^soft != 0, clash(billing | shipping), clash(home | mobile):
		return -1
	case asked == offered:
		return 0
	case offered&^asked == 0 && offered != 0:
		return 1
	case offered == 0:
		return 2
	}
	return 3
}

// overlap is the share of words that two names have in common. A word matches
// one that it is a long prefix of, as "member" does "membership".
func overlap(a, b []string) float64 {
	if len(a) > 0 && strings.Join(a, "") == strings.Join(b, "") {
		return 1
	}
	shared, left := 0, slices.Clone(b)
	for _, x := range a {
		if i := slices.IndexFunc(left, func(y string) bool { return sameWord(x, y) }); i >= 0 {
			shared, left = shared+1, slices.Delete(left, i, i+1)
		}
	}
	return float64(shared) / float64(cmp.Or(len(a)+len(left), 1))
}

func sameWord(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	rest, prefix := strings.CutPrefix(b, a)
	return prefix && (rest == "" || len(a) >= 4 && in(" s es ship ing ary ", rest))
}

// related reports whether two names share a word that says something.
func related(a, b []string) bool {
	return slices.ContainsFunc(a, func(x string) bool {
		return len(x) > 2 && !in(genericLabels+"field input ", x) && slices.ContainsFunc(b, func(y string) bool { return sameWord(x, y) })
	})
}
