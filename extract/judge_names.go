package extract

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/internal/chars"
	"github.com/readback-mcp/readback/extract/internal/quantity"
)

// maxNames is the most names of one sentence that are looked for on the page.
const maxNames = 40

// names finds the code and the proper names that the passages do not have.
func (t *trial) names() (flaws []Flaw) {
	cited, paragraphs := t.source.text+"\n"+t.setting.text, ""
	for _, p := range t.passages {
		cited, paragraphs = cited+"\n"+p.Title+"\n"+p.URL, paragraphs+p.Before+"\n"+p.After+"\n"
	}
	all := t.saidNames()
	for all = all[:min(len(all), maxNames)]; len(all) > 0; {
		var run []name
		run, all = t.fullName(all)
		// "Margaret Thatcher" is backed by "Thatcher", unless the passage has another first name there.
		inPart := slices.ContainsFunc(run, func(n name) bool { return t.knows(n, cited) })
		for _, n := range run {
			if t.knows(n, cited) {
				continue
			}
			rival, inPlace := t.rival(n)
			if inPlace || !inPart && !n.in(paragraphs) && t.isForeignTo(n, rival != "") {
				if !inPlace && n.shape == capitalShape {
					rival = "" // any other name of the passage would be a guess
				}
				last := run[len(run)-1]
				flaws = append(flaws, Flaw{OtherName, t.said.text[run[0].start : last.start+len(last.text)], rival})
				break
			}
		}
	}
	return flaws
}

// fullName cuts off the first name, with the others that make one proper name with it.
func (t *trial) fullName(all []name) (run, rest []name) {
	proper := func(n name) bool { return n.shape == capitalShape || n.shape == mixedShape }
	n := 1
	for n < len(all) && proper(all[n-1]) && proper(all[n]) && all[n].start == all[n-1].start+len(all[n-1].text)+1 {
		n++
	}
	return all[:n], all[n:]
}

// saidNames returns the sentence's names. Whatever it sets as code is code.
func (t *trial) saidNames() []name {
	spans := namesIn(strings.Join(namePatterns().span.FindAllString(t.claim.statement, -1), " "))
	var all []name
	for _, n := range namesIn(t.said.text) {
		_, unitSize := quantity.UnitAt(n.text)
		switch i := t.said.at(n.start); {
		case slices.ContainsFunc(spans, func(code name) bool { return code.text == n.text }):
			n.shape = codeShape
		case unitSize == len(n.text), n.shape == capitalShape && !t.isProperName(n, i):
			continue
		case n.shape != codeShape && !t.inOneLanguage():
			continue // a translation spells names in its own way
		}
		if n.shape != plainShape {
			all = append(all, n)
		}
	}
	return all
}

// isProperName judges a word with a capital, which every sentence begins with and every German noun has.
func (t *trial) isProperName(n name, i int) bool {
	if !t.inEnglish() || !t.said.isSubject(i) || attributions.has(t.said.key(i)) {
		return false
	}
	opens := t.said.startsSentence(i) || strings.ContainsAny(t.said.gap(i), `":|`)
	return !opens || t.isNameOnPage(n.text) || t.replacesName(i)
}

// isNameOnPage reports whether a page has the word with its capital after another word, and never without it.
func (t *trial) isNameOnPage(word string) bool {
	return slices.ContainsFunc(t.passages, func(p Passage) bool {
		text := p.Title + "\n" + p.pageText()
		for before := range strings.SplitSeq(text, " "+word) {
			if len(before) < len(text) && classOf(chars.Last(before)) == letter && !strings.HasSuffix(text, before) {
				return !containsWhole(text, strings.ToLower(word), chars.InWord)
			}
		}
		return false
	})
}

// replacesName reports whether the sentence's word i stands where the passage has a proper name.
func (t *trial) replacesName(i int) bool {
	for _, n := range namesIn(t.source.text) {
		j := t.source.at(n.start)
		samePlace := t.source.stem(j+1) == t.said.stem(i+1) && t.source.stem(j+2) == t.said.stem(i+2)
		if n.shape == capitalShape && samePlace && t.isNameOnPage(n.text) {
			return true
		}
	}
	return false
}

func (p Passage) pageText() string {
	if p.Page == nil {
		return p.Before + p.Text + p.After
	}
	return p.Page.Text()
}

// onPage counts the words of a name in that order on the pages.
func (t *trial) onPage(n name) (times int) {
	phrase := scan(n.text, false).keys
	for _, p := range t.passages {
		page := p.Page
		if page == nil {
			page = Prepare(p.pageText())
		}
		times = max(times, strings.Count(page.words.keys, phrase))
	}
	return times
}

// knows reports whether the cited text has the name, in full or in a usual other form.
func (t *trial) knows(n name, cited string) bool {
	if n.in(cited) || (name{text: strings.TrimSuffix(n.text, "s")}).in(cited) || (name{text: n.text + "s"}).in(cited) {
		return true
	}
	switch n.shape {
	case codeShape:
		// A method may be given with its class and module.
		at := strings.LastIndexByte(n.text, '.')
		return at > 0 && (name{text: n.text[at+1:]}).in(cited) && t.qualifies(n.text[:at], n.text[at:], cited)
	case upperShape:
		var initials strings.Builder
		for _, stem := range t.source.stems {
			initials.WriteRune(chars.First(stem))
		}
		return len(n.text) > 2 && strings.Contains(initials.String(), strings.ToLower(n.text))
	}
	// "Postgres" is short for "PostgreSQL", and "Italian" goes with "Italy".
	lower := strings.ToLower(n.text)
	return slices.ContainsFunc(namesIn(cited), func(other name) bool {
		known := strings.ToLower(other.text)
		shared := 0
		for shared < min(len(lower), len(known)) && lower[shared] == known[shared] {
			shared++
		}
		whole := shared == min(len(lower), len(known)) && shared >= 3
		return other.shape != plainShape && (whole || n.shape == capitalShape && shared >= max(4, len(lower)-3))
	})
}

// qualifies reports whether owner may stand before a member, such as ".join", that the cited text has.
func (t *trial) qualifies(owner, member, cited string) bool {
	last := name{text: owner[strings.LastIndexByte(owner, '.')+1:]}
	return last.in(cited) || !strings.Contains(cited, member) && t.onPage(last) > 0
}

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
