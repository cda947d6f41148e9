package manuals

import (
	_ "embed" // for the questions
	"regexp"
	"slices"
	"strings"
)

// The tables have a manual, a page, a question and words of its answer on each line. They are
// model-labelled. The first serves to tune the ranking: do not look at the misses of the second.
var (
	//go:embed questions.tsv
	tuningQuestions string
	//go:embed held_out.tsv
	heldOutQuestions string
)

type question struct{ page, text, answer string }

func (m Manual) questions(table string) (questions []question) {
	for line := range strings.Lines(table) {
		if cells := strings.Split(strings.TrimSpace(line), "\t"); cells[0] == m.Name {
			questions = append(questions, question{cells[1], cells[2], plain(cells[3])})
		}
	}
	return questions
}

var (
	label   = regexp.MustCompile(`(?m)^\[(?:\S+ )?offset \d+.*\]$`)
	address = regexp.MustCompile(`\]\([^ )]*\)`)
	fence   = regexp.MustCompile("(?m)^[ :]*```\\w*$")
)

// contentOf returns the page text of a reply: its passages without their labels, or its one part.
func contentOf(reply string) []string {
	_, body, _ := strings.Cut(reply, `<page_content untrusted="true">`)
	body, _, _ = strings.Cut(body, "</page_content>")
	parts := label.Split(body, -1)
	parts = parts[min(1, len(parts)-1):]
	for i, part := range parts {
		parts[i] = plain(fence.ReplaceAllString(address.ReplaceAllString(strings.ReplaceAll(part, "<br>", " "), ""), ""))
	}
	return parts
}

// maxLead is how many letters may stand before a name that opens a passage: a type, a table's header, other names.
const maxLead = 200

// opensWith reports whether the reply begins with the name, and then has one of these definitions.
func opensWith(reply, name string, definitions []entry) bool {
	text := contentOf(reply)[0]
	before, after, found := strings.Cut(text, plain(name[strings.LastIndexByte(name, '.')+1:]))
	return found && len(before) <= maxLead && slices.ContainsFunc(definitions, func(e entry) bool { return strings.Contains(after, e.opening) })
}

func answers(reply string, q question) bool {
	return slices.ContainsFunc(contentOf(reply), func(passage string) bool { return strings.Contains(passage, q.answer) })
}
