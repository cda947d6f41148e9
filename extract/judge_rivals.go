package extract

import (
	"slices"
	"strings"
)

// rival returns a name of the same kind that the passage or its term has and the sentence lacks.
// It is in place if it stands beside the same words.
func (t *trial) rival(n name) (rival string, inPlace bool) {
	for _, other := range namesIn(t.source.text) {
		if !t.isAlike(n, other) || t.says(other) {
			continue
		}
		if t.samePlace(n, other) {
			return other.text, true
		}
		if other.shape != plainShape {
			rival = other.text
		}
	}
	for _, p := range t.passages {
		term := p.term()
		if len(term) == 0 || slices.ContainsFunc(term, t.says) {
			continue
		}
		if n.shape == codeShape || n.shape == term[0].shape {
			return term[0].text, false
		}
	}
	return rival, false
}

// says reports whether the sentence has a name, or the member that it ends in.
func (t *trial) says(n name) bool {
	member := name{text: n.text[strings.LastIndexByte(n.text, '.')+1:]}
	return n.in(t.said.text) || member.in(t.said.text)
}

// isAlike reports whether a name of the passage is of the same kind as the sentence's n.
func (t *trial) isAlike(n, other name) bool {
	j := t.source.at(other.start)
	switch {
	case !t.source.isSubject(j) && other.shape <= capitalShape:
		return false
	case other.shape == plainShape: // a parameter is a plain word of the signature
		return n.shape == codeShape && slices.ContainsFunc(t.passages, func(p Passage) bool { return other.in(strings.Join(p.Terms, " ")) })
	case other.shape == capitalShape && t.source.startsSentence(j) && !t.isNameOnPage(other.text):
		return false
	}
	return other.shape == n.shape || n.shape == codeShape && other.shape > capitalShape
}

// samePlace reports whether two names have the same word on both sides, or the same subject on one.
func (t *trial) samePlace(n, other name) bool {
	before, after := t.said.at(n.start)-1, t.said.at(n.start+len(n.text))
	left := t.said.stem(before) == t.source.stem(t.source.at(other.start)-1)
	right := t.said.stem(after) == t.source.stem(t.source.at(other.start+len(other.text)))
	if left && right {
		return true
	}
	return left && t.said.isSubject(before) || right && t.said.isSubject(after)
}

// term returns the names of what the passage is about: the first of each form of its term, of its row,
// or of a heading that is nothing else.
func (p Passage) term() []name {
	var forms []string
	if len(p.Columns) > 0 {
		forms = strings.SplitN(p.Text, "\t", 2)[:1]
	} else if len(p.Terms) > 0 {
		forms = strings.Split(p.Terms[len(p.Terms)-1], "\n")
	} else if last := len(p.Headings) - 1; last >= 0 && isOneIdentifier(p.Headings[last]) {
		forms = p.Headings[last:]
	}
	var all []name
	for _, form := range forms {
		if names := namesIn(strings.TrimPrefix(strings.TrimPrefix(form, "class "), "exception ")); len(names) > 0 {
			all = append(all, names[0])
		}
	}
	return all
}

func isOneIdentifier(heading string) bool {
	names := namesIn(heading)
	return len(names) == 1 && names[0].shape == codeShape && !strings.Contains(heading, " ")
}

// isForeignTo reports whether a name that the passage's paragraph lacks is a flaw. One from elsewhere on
// the page, or an abbreviation, may be an addition of no weight, unless it takes the place of another.
func (t *trial) isForeignTo(n name, hasRival bool) bool {
	times := t.onPage(n)
	if times == 0 {
		return hasRival || n.shape != upperShape
	}
	// The subject of a whole page, such as the product's name, is named all over it.
	const often = 8
	pervades := (n.shape == capitalShape || n.shape == mixedShape) && times >= often
	return hasRival && !pervades
}

// otherRow finds a sentence that is about another row of the table than the one that it cites.
func (t *trial) otherRow() []Flaw {
	mentions := func(r *reading, cell string) bool {
		w := scan(cell, false)
		return len(w.list) > 0 && strings.Contains(r.keys, w.keys)
	}
	for _, p := range t.passages {
		key, _, _ := strings.Cut(p.Text, "\t")
		if mentions(t.said, key) {
			continue
		}
		for _, other := range p.otherRows {
			isNamed := len(namesIn(other)) > 0 && len(read(other).subjects(0, len(other))) > 0 && mentions(t.said, other)
			if isNamed && !mentions(t.source, other) && !mentions(t.setting, other) {
				return []Flaw{{OtherName, other, key}}
			}
		}
	}
	return nil
}
