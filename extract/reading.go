package extract

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

// A reading is a sentence or a passage, with what the audit needs to know of each word.
type reading struct {
	*words
	stems  []string
	senses []string
	places map[string][]int // of each stem
	// code marks the parts of names such as max_depth and --no-tags, which are not words of the sentence.
	code []bool
	// clauses holds the first word of each word's clause.
	clauses []int
	// english is set unless there are signs of another language.
	english bool
}

func read(text string) *reading {
	r := &reading{words: scan(text, false), places: map[string][]int{}}
	r.code = make([]bool, len(r.list))
	for _, n := range namesIn(text) {
		for i := r.at(n.start); n.shape == codeShape && i < r.at(n.start+len(n.text)); i++ {
			r.code[i] = true
		}
	}
	start := 0
	for i := range r.list {
		if r.opensClause(i, start) {
			start = i
		}
		r.stems, r.clauses = append(r.stems, stem(r.key(i))), append(r.clauses, start)
		r.senses = append(r.senses, r.sense(i))
		r.places[r.stems[i]] = append(r.places[r.stems[i]], i)
	}
	r.english = !r.foreign()
	return r
}

// opensClause reports whether word i ends the clause that began at word start. A comma in a list does not.
func (r *reading) opensClause(i, start int) bool {
	gap := r.gap(i)
	switch {
	case gap == "", r.code[i] && !strings.ContainsAny(gap, spacing):
		return false
	case r.startsSentence(i), strings.ContainsAny(gap, ";\n—"), strings.Contains(gap, ": "), clauseWords.has(r.key(i)):
		return true
	case !strings.Contains(gap, ", "):
		return false
	}
	return subordinators.has(r.key(start)) || functionWords.has(r.key(i)) && !listed(r.key(i), "or nor a an")
}

// clause returns the words from..to-1 of the clause that holds word i.
func (r *reading) clause(i int) (from, to int) {
	for to = i; to < len(r.list) && r.clauses[to] == r.clauses[i]; {
		to++
	}
	return r.clauses[i], to
}

func (r *reading) has(stem string) bool { return len(r.places[stem]) > 0 }

// stem is that of word i, or "" if there is none.
func (r *reading) stem(i int) string {
	if i < 0 || i >= len(r.stems) {
		return ""
	}
	return r.stems[i]
}

// isSubject reports whether word i is about something, as "table" is and "the" is not.
func (r *reading) isSubject(i int) bool { return r.key(i) != "" && !functionWords.has(r.key(i)) }

// subjects returns the stems of such words among from..to-1, each once.
func (r *reading) subjects(from, to int) []string {
	var stems []string
	for i := max(from, 0); i < min(to, len(r.list)); i++ {
		if r.isSubject(i) && !slices.Contains(stems, r.stems[i]) {
			stems = append(stems, r.stems[i])
		}
	}
	return stems
}

// beside returns up to n subjects of word i's clause, going from it by step, the nearest first.
func (r *reading) beside(i, step, n int) []string {
	var stems []string
	from, to := r.clause(i)
	for i += step; i >= from && i < to && len(stems) < n; i += step {
		if r.isSubject(i) {
			stems = append(stems, r.stems[i])
		}
	}
	return stems
}

// foreign reports whether the text is prose in another language than English. A row, or a few words, may be in any.
func (r *reading) foreign() bool {
	english, other, prose := 0, 0, 0
	for i := range r.list {
		key := r.key(i)
		switch initial := chars.First(key); {
		case r.code[i] || !unicode.IsLetter(initial):
		case !unicode.Is(unicode.Latin, initial), foreignWords.has(key):
			other++
		case englishWords.has(key):
			english += 2
		case functionWords.has(key):
			english++
		case r.isLower(i) && len(key) > utf8.RuneCountInString(key):
			other++
		case r.isLower(i):
			prose++
		}
	}
	const longest = 6 // words that English goes without one of its short ones
	return other > english || english == 0 && prose > longest && !strings.Contains(r.text, "\t")
}

func shareAny(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}
