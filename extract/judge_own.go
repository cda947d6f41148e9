package extract

import (
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

// ownWords is the only way to a positive verdict: the sentence, less a frame such as "The manual
// says", stands in the passage, and all that it leaves out is known to leave it standing.
func (t *trial) ownWords(p Passage) bool {
	if !p.whole || p.narrowed() || !t.onlyNamesSource(scan(t.claim.captions, false)) {
		return false
	}
	d := Prepare(p.Text)
	for _, statement := range t.unframed(p) {
		m := d.locate(statement, statement, 0)
		if m.Verdict != Verified || len(m.Omitted) > 0 {
			continue
		}
		from, to := d.words.at(m.Start), d.words.at(m.End)
		if d.words.opensStatement(from) && d.words.closesStatement(to, statement) && d.words.standsAlone(from, to) {
			return true
		}
	}
	return false
}

// narrowed reports whether the passage is an item of something like "It does not:", a part of someone's
// speech, or under a heading such as "Myths".
func (p Passage) narrowed() bool {
	lead := scan(p.Lead, false)
	inSpeech := strings.Count(p.Before, "“") > strings.Count(p.Before, "”") || strings.Count(p.Before, `"`)%2 == 1
	if len(p.Headings) > 0 {
		if heading := scan(p.Headings[len(p.Headings)-1], false); heading.reversal(0, len(heading.list)) != "" {
			return true
		}
	}
	return inSpeech || lead.qualifies(0, len(lead.list))
}

// unframed returns the sentence, and what is left of it without the words that only name the source.
func (t *trial) unframed(p Passage) []string {
	const marks = " 『』\"“”"
	said, title := t.said, scan(p.Title, false)
	forms := []string{strings.Trim(said.text, marks)}
	names := func(i int) bool {
		return attributions.has(said.key(i)) || strings.Contains(title.keys, said.phrase(i, i+1))
	}
	attributes := false
	for i := 1; i < len(said.list) && names(i-1); i++ {
		attributes = attributes || listed(said.key(i-1), "according per says say states notes explains reads puts writes adds")
		if parted := said.gap(i) != " " || listed(said.key(i-1), "that says states"); attributes && parted {
			forms = append(forms, strings.Trim(strings.TrimLeft(said.text[said.list[i-1].end:], ",: "), marks))
		}
	}
	return forms
}

// onlyNamesSource reports whether a link's text, or an entry of a list of sources, says nothing of its own.
func (t *trial) onlyNamesSource(w *words) bool {
	known := t.setting.keys + scan(strings.Join(t.claim.Quotations, " "), false).keys
	for _, p := range t.passages {
		known += scan(p.Title+" "+p.URL, false).keys
	}
	for i := range w.list {
		key := w.key(i)
		named := attributions.has(key) || listings.has(key) || strings.Contains(known, " "+key+" ")
		if !named && !months.has(key) && !w.inDate(i) {
			return false
		}
	}
	return true
}

// inDate reports whether word i is a year, or a short number within two words of one.
func (w *words) inDate(i int) bool {
	isYear := func(key string) bool { return len(key) == 4 && "1900" <= key && key < "2100" }
	for j := i - 2; j <= i+2 && w.class(i) == digit; j++ {
		if isYear(w.key(j)) && (j == i || len(w.key(i)) <= 2) {
			return true
		}
	}
	return false
}

// opensStatement reports whether word i begins a sentence, but for words such as "Note that".
func (w *words) opensStatement(i int) bool {
	for ; !w.partsStatements(i); i-- {
		if !openers.has(w.key(i - 1)) {
			return false
		}
	}
	return true
}

// closesStatement reports whether a statement ends before word i, or only an addition to it follows.
func (w *words) closesStatement(i int, statement string) bool {
	gap := w.gap(i)
	if strings.Contains(gap, "?") != strings.ContainsRune("?？؟", chars.Last(statement)) {
		return false
	}
	aside := gap == " (" && w.endsWithAside(i)
	adds := strings.Contains(gap, ";") || gap == ", " && additions.has(w.key(i))
	return w.partsStatements(i) || aside || adds
}

// endsWithAside reports whether the bracket before word i is closed at the end of the sentence.
func (w *words) endsWithAside(i int) bool {
	for i++; !w.partsStatements(i); i++ {
		if strings.Contains(w.gap(i), ")") {
			return false
		}
	}
	return true
}

// partsStatements reports whether a sentence or a cell ends before word i.
func (w *words) partsStatements(i int) bool {
	return w.startsSentence(i) || strings.Contains(w.rawGap(i), "\t") || w.stopsBefore(i)
}

// standsAlone reports whether the rest of the sentence around words from..to-1 does not qualify them.
func (w *words) standsAlone(from, to int) bool {
	end := to
	for !w.partsStatements(end) {
		end++
	}
	// A word or two from a cell is no statement.
	const fewest = 3
	sizeable := to-from >= fewest || from == 0 && to == len(w.list)
	return sizeable && !w.qualifies(to, end)
}

// qualifies reports whether words from..to-1 may deny or narrow a statement beside them. Those of an unknown language may.
func (w *words) qualifies(from, to int) bool {
	for i := from; i < to; i++ {
		unknown := w.class(i) == unspaced || w.class(i) == letter && chars.First(w.key(i)) > unicode.MaxASCII
		if unknown || limits.has(w.key(i)) {
			return true
		}
	}
	return w.negation(from, to) != "" || w.reversal(from, to) != ""
}
