package rank

import (
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract"
)

const (
	maxNames = 4
	// shortQuery is the number of words up to which a query is taken for keywords.
	shortQuery = 3
	// maxPhrase is the number of words up to which a query may be an entry's whole title.
	maxPhrase = 6
)

// A name is a part of a query that an entry of a reference may define.
type name struct {
	// parts are those of a qualified name: os, path, join. A phrase has one.
	parts []string
	// identifier is set if no ordinary word is spelled like it.
	identifier bool
	// keyword is set on an ordinary word that stands beside others.
	keyword bool
}

func (n name) last() string { return n.parts[len(n.parts)-1] }

// occursIn reports whether a chunk has the name and its nearest qualifier.
func (n name) occursIn(c *extract.Chunk) bool {
	text := strings.ToLower(strings.ReplaceAll(c.Heading+"\n"+c.Text, `\`, ""))
	lacks := func(part string) bool { return !strings.Contains(text, strings.ToLower(strings.Trim(part, `\`))) }
	return !slices.ContainsFunc(n.parts[max(0, len(n.parts)-2):], lacks)
}

// namesIn returns the query as a whole, if it is short, and its words that may be names.
func namesIn(query string) (names []name) {
	fields := strings.Fields(withoutArguments(query))
	if len(fields) > 1 && len(fields) <= maxPhrase {
		names = append(names, name{parts: []string{strings.Trim(strings.Join(fields, " "), "`\"'?")}})
	}
	for _, field := range fields {
		word, _, _ := strings.Cut(strings.TrimRight(strings.Trim(field, "`\"'“”‘’(),;:?!"), "."), "=")
		parts := partsOf(strings.TrimSuffix(word, "'s"))
		if len(parts) == 0 || len(names) == maxNames {
			continue
		}
		short := len(fields) <= shortQuery
		marked := strings.HasPrefix(field, "`") || strings.Contains(field, "()")
		if identifier := marked || isIdentifier(word, short); identifier || short {
			names = append(names, name{parts, identifier, !identifier && len(fields) > 1})
		}
	}
	return names
}

// withoutArguments empties the parentheses of a call: join(a, b) is join().
func withoutArguments(query string) string {
	before, rest, _ := strings.Cut(query, "(")
	_, after, closed := strings.Cut(rest, ")")
	if !closed || before == "" || strings.HasSuffix(before, " ") {
		return query
	}
	return before + "()" + after
}

// isIdentifier recognises an option, a qualified name, snake_case and camelCase. In a
// sentence, a word such as JavaScript is taken for a product's name.
func isIdentifier(word string, short bool) bool {
	if strings.IndexFunc(word, unicode.IsLetter) < 0 {
		return false
	}
	parts := partsOf(word)
	qualified := len(parts) > 1 && slices.ContainsFunc(parts, func(part string) bool { return len(part) > 1 })
	camel := len(identifierParts(word)) > 1 && (short || unicode.IsLower([]rune(word)[0]))
	return qualified || camel || strings.Contains(word, "_") || strings.ContainsAny(word[:1], `-\$@`)
}

func partsOf(word string) []string {
	if strings.HasPrefix(word, "-") {
		return []string{word}
	}
	return strings.FieldsFunc(strings.ReplaceAll(strings.TrimPrefix(word, "@"), "->", "."), func(r rune) bool { return r == '.' || r == ':' || r == '#' })
}

// A declared name is one that a label may introduce.
type declared struct {
	parts []string
	// weight is 1 if the label is surely about it.
	weight float64
}

// declarations returns the names in a term, heading or cell.
func declarations(label string) (found []declared) {
	for line := range strings.Lines(label) {
		first := len(found)
		line = subjectOf(line)
		found = append(found, declared{[]string{strings.Join(strings.Fields(line), " ")}, 1})
		for _, spelling := range spellings(line) {
			for alternative := range strings.SplitSeq(outsideBrackets(spelling), ",") {
				found = append(found, declaredIn(alternative)...)
			}
		}
		for i := first; i < len(found) && (isExample(line) || isEnumeration(line)); i++ {
			found[i].weight /= 2
		}
	}
	return found
}

// isEnumeration recognises a list of more names than one entry has, such as the methods that a class inherits.
func isEnumeration(line string) bool {
	return !strings.HasPrefix(line, "-") && strings.Count(outsideBrackets(line), ",") >= 3
}

// isExample recognises a call with values, where a signature has parameters.
func isExample(line string) bool {
	_, arguments, _ := strings.Cut(line, "(")
	return len(arguments) > len("1)") && slices.ContainsFunc(strings.Split(arguments, ","), func(argument string) bool {
		return strings.IndexAny(strings.TrimSpace(argument), `'"0123456789`) == 0
	}) && !strings.Contains(arguments, "=")
}

// subjectOf drops a section's number, and what a line adds after its subject: a gloss, a result or a value.
func subjectOf(line string) string {
	line = strings.TrimSpace(line)
	if number, rest, ok := strings.Cut(line, " "); ok && isSectionNumber(number) {
		line = rest
	}
	for _, sign := range []string{" — ", " – ", " - ", " → ", " -> ", " = ", ": "} {
		line, _, _ = strings.Cut(line, sign)
	}
	return strings.TrimRight(line, ":;")
}

func isSectionNumber(word string) bool {
	return strings.ContainsAny(word, "0123456789") && strings.Trim(word[1:], "0123456789.") == "" && strings.Trim(word[:1], "-+") != ""
}

// spellings writes out an option such as --[no-]verify, and C's pointer to a function as a function.
func spellings(line string) []string {
	if before, rest, _ := strings.Cut(line, "(*"); !strings.Contains(before, "(") && strings.Contains(rest, ")(") {
		return []string{before + " " + strings.Replace(rest, ")(", "(", 1)}
	}
	before, rest, _ := strings.Cut(line, "-[")
	optional, after, ok := strings.Cut(rest, "]")
	if !ok {
		return []string{line}
	}
	return []string{before + "-" + after, before + "-" + optional + after}
}

// outsideBrackets drops what brackets hold, and leaves "(" where parentheses stood.
func outsideBrackets(line string) string {
	var out strings.Builder
	depth := 0
	for i, r := range line {
		switch {
		case depth == 0 && (r == '>' || r == '<' && isOperator(line[i:])):
			out.WriteRune(r)
		case strings.ContainsRune("([{<", r):
			if depth++; depth == 1 && r == '(' {
				out.WriteString(" ( ")
			}
		case strings.ContainsRune(")]}>", r):
			depth = max(0, depth-1)
		case depth == 0:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isOperator reports whether the "<" with which text begins opens no placeholder or list of types.
func isOperator(text string) bool {
	inside, _, closed := strings.Cut(text[:min(len(text), 200)], ">")
	return !closed || strings.IndexFunc(inside, unicode.IsLetter) < 0
}

// declaredIn weighs the words of one declaration. It is about its only word, an option, or
// what is called. Failing those it may be about its last word (class Path) or its first (relname name).
func declaredIn(declaration string) (found []declared) {
	words := strings.FieldsFunc(declaration, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`*&|;"'“”`, r) })
	add := func(word string, weight float64) {
		word, _, _ = strings.Cut(word, "=")
		if parts := partsOf(word); len(parts) > 0 {
			found = append(found, declared{parts, weight})
		}
	}
	for i, word := range words {
		called := i+1 < len(words) && words[i+1] == "(" && word != "("
		if called || len(words) == 1 || strings.HasPrefix(word, "-") && strings.HasPrefix(words[0], "-") {
			add(word, 1)
		}
	}
	const maxWords = 5
	if len(found) == 0 && len(words) > 0 && len(words) <= maxWords {
		weight := 1.06 - 0.07*float64(len(words))
		add(words[len(words)-1], weight)
		add(words[0], weight-0.12)
	}
	return found
}
