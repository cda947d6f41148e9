package rank

import (
	"cmp"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/internal/markdown"
)

// How well an entry must fit a name to count as its definition. An ordinary word
// must be just what a term declares, or any heading with that word would pass.
const leastFit, leastKeywordFit = 0.4, 0.73

// rivalFit is the share of the best fit from which another entry is shown too.
const rivalFit = 0.85

// kindWeights says how surely each kind of entry is a definition, and not a mention.
var kindWeights = [...]float64{markdown.Term: 1, markdown.Section: 0.93, markdown.Row: 0.8, markdown.Parameter: 0.75, markdown.Paragraph: 0.6}

// pageWeight is that of a page's own headline.
const pageWeight = 1.01

// A definition is an entry for a name of the query.
type definition struct {
	chunk int
	part  extract.Chunk
	fit   float64
}

// definitions returns the best entry for each name, and then other entries that define it about
// as well, such as overloads. It looks among the chunks of order, which is sorted by scores.
func (x *Index) definitions(names []name, order []int, scores []float64) []definition {
	var best, others []definition
	keyword := x.rarestKeyword(names)
	for _, n := range names {
		if n.keyword && n.last() != keyword {
			continue
		}
		found := x.define(n, order)
		if n.keyword {
			// Beside other words, an ordinary one names an entry only if that matches them well too.
			found = slices.DeleteFunc(found, func(d definition) bool { return d.fit < leastKeywordFit || scores[d.chunk] < 0.6*scores[order[0]] })
		}
		for i, d := range found {
			if i == 0 {
				best = append(best, d)
			} else if d.fit >= rivalFit*found[0].fit && len(names) == 1 {
				others = append(others, d)
			}
		}
	}
	slices.SortStableFunc(best, func(a, b definition) int { return cmp.Compare(scores[b.chunk], scores[a.chunk]) })
	seen := map[int]bool{}
	return slices.DeleteFunc(append(best, others...), func(d definition) bool {
		again := seen[d.chunk]
		seen[d.chunk] = true
		return again
	})
}

// rarestKeyword returns the likeliest name among ordinary words, unless an identifier stands beside them.
func (x *Index) rarestKeyword(names []name) (word string) {
	fewest := len(x.chunks) + 1
	for _, n := range names {
		if n.identifier {
			return ""
		}
		if count := len(x.mentions(n)); n.keyword && count > 0 && count < fewest {
			word, fewest = n.last(), count
		}
	}
	return word
}

// mentions returns the chunks that have the first word of a name's last part.
func (x *Index) mentions(n name) map[int]bool {
	chunks, done := map[int]bool{}, map[string]bool{}
	for _, p := range x.pages {
		if done[p.language] {
			continue
		}
		done[p.language] = true
		content, stops := queryTerms(p.language, n.last())
		if terms := append(content, stops...); len(terms) > 0 {
			if id, ok := x.ids[terms[0]]; ok {
				for _, posting := range x.postings[id] {
					chunks[posting.chunk()] = true
				}
			}
		}
	}
	return chunks
}

// define returns the entries that fit n, the best first. Equal ones keep their order.
func (x *Index) define(n name, order []int) (found []definition) {
	mentions := x.mentions(n)
	for _, i := range order {
		c := x.chunks[i]
		if !mentions[i] || c.listing && (!strings.Contains(c.Text, "`") || isIndexSection(c.Chunk)) {
			continue
		}
		for _, e := range markdown.Entries(markdown.Chunk(*c.Chunk)) {
			if fit := n.fit(e, x.pages[c.page].title); fit >= leastFit {
				found = append(found, definition{i, extract.Chunk(e.Chunk), fit})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b definition) int { return cmp.Compare(b.fit, a.fit) })
	return found
}

// fit says how surely an entry, on a page with that title, defines the name.
func (n name) fit(e markdown.Entry, title string) (fit float64) {
	for _, d := range declarations(e.Label) {
		if d.weight == 1 || n.identifier || e.Kind != markdown.Section {
			fit = max(fit, d.weight*n.agreement(d.parts, title, e.Chunk.Heading))
		}
	}
	// A label such as "Returns" or "Colour" is not among the terms above its passage.
	if e.Kind == markdown.Term && !strings.Contains(strings.ToLower(e.Chunk.Heading), strings.ToLower(n.last())) {
		fit *= 0.9
	}
	// An ordinary word names many things. Of those, a function or a setting with its type is the likeliest.
	if !n.identifier && !n.keyword && !strings.Contains(e.Label, "(") {
		fit *= 0.95
	}
	// A row that opens with a signature is nearly as good as a term, but may be a summary of one.
	if e.Kind == markdown.Row && strings.Contains(e.Label, "(") {
		return fit * 0.96
	}
	// A page that is all about the name says more than a term on another.
	if e.Kind == markdown.Section && e.Chunk.Start == 0 && strings.HasPrefix(e.Chunk.Text, "# ") {
		return fit * pageWeight
	}
	return fit * kindWeights[e.Kind]
}

// agreement compares the name with a declared one, from the end. The qualifiers that the
// declaration leaves out must stand above it, as a class does above its methods.
func (n name) agreement(parts []string, title, heading string) float64 {
	agreement, shared := 1.0, min(len(parts), len(n.parts))
	for i := 1; i <= shared; i++ {
		switch asked, declared := n.parts[len(n.parts)-i], parts[len(parts)-i]; {
		case asked == declared:
		case !strings.EqualFold(asked, declared), strings.HasPrefix(asked, "-"):
			return 0
		default:
			agreement *= 0.8
		}
	}
	above := strings.Split(title+" > "+heading, " > ")
	if len(parts) > shared {
		return 0.9 * agreement
	}
	if len(n.parts) == 1 {
		return agreement * (1 - 0.007*float64(min(len(above), 10))) // a function of its own, before a method
	}
	for i, qualifier := range slices.Backward(n.parts[:len(n.parts)-shared]) {
		distance := distanceTo(qualifier, above)
		switch innermost := i == len(n.parts)-2; {
		case distance < 0 && innermost:
			return 0
		case distance < 0:
			agreement *= 0.8
		default:
			agreement *= 0.91 - 0.01*float64(distance)
		}
	}
	return agreement
}

// distanceTo counts the headings and terms between the last and one that has the word, or is -1.
func distanceTo(word string, above []string) int {
	for i, text := range slices.Backward(above) {
		words := strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) && r != '_' })
		if slices.Contains(words, word) {
			return len(above) - 1 - i
		}
		if slices.ContainsFunc(words, func(w string) bool { return strings.EqualFold(w, word) }) {
			return len(above) + 2 - i
		}
	}
	return -1
}
