package extract

import (
	"slices"
	"strings"

	md "github.com/readback-mcp/readback/extract/internal/markdown"
)

// A Fault is a way in which a sentence departs from the passage that it cites.
type Fault string

// The faults that [Claim.Judge] finds.
const (
	OtherNumber    Fault = "number_not_found"   // with its unit and scale
	MisusedNumber  Fault = "number_misused"     // the passage gives it for something else
	OtherName      Fault = "name_not_found"     // of a person, a thing, or in code
	OtherPolarity  Fault = "negation_differs"   // one of the two denies what the other says
	OtherDirection Fault = "direction_differs"  // the opposite word, or two ends that changed places
	Unrelated      Fault = "unrelated_sentence" // they have next to no word in common
)

// A Flaw is one fault of a sentence.
type Flaw struct {
	Fault Fault
	// Subject is the sentence's words in question, and Instead the passage's, if there are such.
	Subject, Instead string
}

// A Judgement says how a sentence stands to its passages. One that has no flaw and is
// not their own words is a paraphrase, which may still be wrong.
type Judgement struct {
	// Own is set if the sentence is a whole statement of a passage, word for word.
	Own   bool
	Flaws []Flaw
}

// The most bytes of a sentence, and of its passages together, whose negation and direction are compared.
const (
	maxSaid   = 1500
	maxSource = 6000
)

// A trial is one sentence before its passages.
type trial struct {
	claim    Claim
	passages []Passage
	// said is the sentence, source the passages' text, and setting all that they stand under.
	said, source, setting *reading
}

// A rule looks for one kind of flaw. Finding none proves nothing.
type rule struct {
	applies func(*trial) bool
	find    func(*trial) []Flaw
}

var rules = []rule{
	{always, (*trial).numbers},
	{always, (*trial).names},
	{always, (*trial).otherRow},
	{(*trial).inEnglish, (*trial).looseUnits},
	{(*trial).inEnglish, (*trial).negations},
	{(*trial).inOtherLanguage, (*trial).foreignNegation},
	{(*trial).inEnglish, (*trial).opposites},
	{(*trial).inOneLanguage, (*trial).exchanged},
}

func always(*trial) bool { return true }

// Judge compares a sentence with the passages that it cites. It checks numbers with their units,
// names and code in any language, and negation and direction as far as it knows the words.
func (c Claim) Judge(passages ...Passage) Judgement {
	var texts, settings []string
	for _, p := range passages {
		texts, settings = append(texts, p.Text), append(settings, p.above())
	}
	t := &trial{c, passages, read(md.Plain(c.statement)), read(strings.Join(texts, "\n")), read(strings.Join(settings, "\n"))}
	switch {
	case c.Reference && t.onlyNamesSource(t.said.words):
		return Judgement{Own: true}
	case c.Reference:
		return Judgement{Flaws: t.numbers()}
	case slices.ContainsFunc(passages, t.ownWords):
		// Case counts for nothing in words, but -a is not -A.
		flaws := t.names()
		return Judgement{len(flaws) == 0, flaws}
	case t.unrelated():
		return Judgement{Flaws: []Flaw{{Fault: Unrelated}}}
	}
	var j Judgement
	for _, r := range rules {
		if r.applies(t) {
			j.Flaws = append(j.Flaws, r.find(t)...)
		}
	}
	return j
}

// inOneLanguage is false for an answer in one language about a page in another, where words cannot be compared.
func (t *trial) inOneLanguage() bool { return t.inEnglish() || t.inOtherLanguage() }

func (t *trial) inEnglish() bool {
	return t.short() && t.said.english && t.source.english
}

// inOtherLanguage holds if neither is English and they share some of their short, common words.
func (t *trial) inOtherLanguage() bool {
	if !t.short() || t.said.english || t.source.english {
		return false
	}
	shared := 0
	for i := range t.said.list {
		if !t.said.class(i).numeric() && t.source.has(t.said.stems[i]) {
			shared++
		}
	}
	return shared*3 >= len(t.said.list)
}

func (t *trial) short() bool { return len(t.said.text) <= maxSaid && len(t.source.text) <= maxSource }

// unrelated holds if the sentence says something, and next to none of it is in or above the passage.
func (t *trial) unrelated() bool {
	// A bare link may be a pointer for further reading, and has no passage but a guess.
	if len(t.claim.Citations) == 0 || !t.inEnglish() {
		return false
	}
	all, inText, inSetting := 0, 0, 0
	for _, stem := range t.said.subjects(0, len(t.said.list)) {
		switch all++; {
		case t.source.has(stem):
			inText++
		case t.setting.has(stem):
			inSetting++
		}
	}
	sharesNumber := len(t.saidNumbers()) > 0 && len(t.numbers()) == 0
	if all < 2 || sharesNumber {
		return false
	}
	return inText == 0 && inSetting*3 <= all || (inText+inSetting)*7 <= all
}
