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
