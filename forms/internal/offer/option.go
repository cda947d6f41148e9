// Package offer finds the value that was asked for among those that a field offers.
package offer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/extract/value/words"
)

// An Option is a choice that a field offers.
type Option struct {
	Text  string `json:"text"`
	Value string `json:"value"`
	// Title is the leading part of Text, if the rest is set apart as a description.
	Title    string `json:"title"`
	Disabled bool   `json:"disabled"`
}

// Choose returns the positions of the options that want names. It never returns
// one that is merely near: "India" does not find "British Indian Ocean
// Territory", nor "York" "New York". Exact is false if want names the options
// only once their decoration or description is set aside, so that a better one
// could still turn up in a list that is not all there.
func Choose(want string, options []Option) (found []int, exact bool) {
	text, folded := words.Squash(want), words.Fold(want)
	tests := []func(Option) bool{
		func(o Option) bool { return words.Squash(o.Text) == text },
		func(o Option) bool { return strings.EqualFold(words.Squash(o.Text), text) },
		// 3 is "03" or March, even where values count from 0.
		func(o Option) bool {
			n, err := strconv.Atoi(text)
			isThatMonth := n > 0 && value.Month(o.Text) == n && listsMonths(options)
			return err == nil && (sameMeaning(text, o.Text) || isThatMonth)
		},
		func(o Option) bool { return o.Value == want },
		func(o Option) bool { return words.Fold(o.Text) == folded },
		func(o Option) bool { return o.Value != "" && words.Fold(o.Value) == folded },
	}
	exactTests := len(tests)
	if text != "" {
		tests = append(tests,
			func(o Option) bool { return words.Fold(o.Title) == folded },
			func(o Option) bool { return undecorated(o.Text) == folded },
			func(o Option) bool { return sameMeaning(text, o.Text) },
			func(o Option) bool { return withoutFigures(o.Text) == folded },
			func(o Option) bool { return isStep(text, o, options) },
		)
	}
	for rank, test := range tests {
		for i, o := range options {
			// Lists often repeat their favourites at the top.
			if test(o) && !slices.ContainsFunc(found, func(j int) bool { return o.Value != "" && options[j] == o }) {
				found = append(found, i)
			}
		}
		if len(found) > 0 {
			return found, rank < exactTests
		}
	}
	return nil, false
}

// isStep reports whether an option is that step of a scale whose options differ only in their number, as stars do.
func isStep(number string, o Option, options []Option) bool {
	n, err := strconv.Atoi(number)
	onScale := err == nil && n >= 1 && n <= len(options) && len(options) >= 3
	before, after, found := strings.Cut(o.Text, number)
	if !onScale || !found || options[n-1] != o {
		return false
	}
	for i, other := range options {
		if other.Text != before+strconv.Itoa(i+1)+after {
			return false
		}
	}
	return true
}

func listsMonths(options []Option) bool {
	return len(slices.DeleteFunc(slices.Clone(options), func(o Option) bool { return value.Month(o.Text) == 0 })) >= max(len(options)-1, 3)
}

// undecorated drops flags, other pictures and a final full stop.
func undecorated(text string) string {
	return strings.TrimSuffix(words.Fold(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.So, r) || r == '\ufe0f' || r == '\u200d' {
			return -1
		}
		return r
	}, text)), ".")
}

// withoutFigures drops a price, count or calling code that follows the name:
// "Express (+$5)", "Express - $5". Other asides tell options apart, and stay.
func withoutFigures(text string) string {
	text = undecorated(text)
	for _, opener := range []string{" (", " - ", " +"} {
		name, aside, found := strings.Cut(text, opener)
		priced := strings.ContainsFunc(aside, func(r rune) bool { return unicode.Is(unicode.Sc, r) })
		isFigure := strings.ContainsFunc(aside, unicode.IsDigit) && (priced || !strings.ContainsFunc(aside, unicode.IsLetter))
		if found && isFigure && !strings.ContainsFunc(name, unicode.IsDigit) {
			return name
		}
	}
	return text
}

// sameMeaning equates true with "Yes", 3 with "03", "Mar" with "March", and
// two spellings of a date or time.
func sameMeaning(want, text string) bool {
	if a, err := strconv.Atoi(want); err == nil {
		b, err := strconv.Atoi(text)
		return err == nil && a == b
	}
	if a, ok := value.Bool(want); ok && len(want) > 1 {
		b, ok := value.Bool(text)
		return ok && len(text) > 1 && a == b
	}
	if month := value.Month(want); month > 0 {
		return month == value.Month(text) && (strings.HasPrefix(words.Fold(text), words.Fold(want)) || strings.HasPrefix(words.Fold(want), words.Fold(text)))
	}
	if a, ok := value.ParseClock(want); ok {
		b, ok := value.ParseClock(text)
		return ok && a == b
	}
	a, aErr := value.ParseDate(want)
	b, bErr := value.ParseDate(text)
	return aErr == nil && bErr == nil && a == b
}

// Nearest returns at most n of the texts, those most like want first.
func Nearest(want string, texts []string, n int) []string {
	score := map[string]float64{}
	var all []string
	for _, text := range texts {
		if _, seen := score[text]; !seen && text != "" {
			score[text] = similarity(want, text)
			all = append(all, text)
		}
	}
	slices.SortStableFunc(all, func(a, b string) int { return cmp.Compare(score[b], score[a]) })
	return all[:min(n, len(all))]
}

// List splits "a, b; c" into its items.
func List(text string) []string {
	var items []string
	for _, item := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;\n、，", r) }) {
		if item = words.Squash(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// SameText reports whether two texts differ at most in case and spacing.
func SameText(a, b string) bool { return strings.EqualFold(words.Squash(a), words.Squash(b)) }

// ShownAs reports whether text is how a widget may show the option once it is chosen.
func (o Option) ShownAs(text string) bool {
	whole := SameText(o.Text, text) || o.Value == text
	shortened := SameText(o.Title, text) || slices.Contains([]string{undecorated(o.Text), withoutFigures(o.Text)}, undecorated(text))
	return text != "" && (whole || shortened)
}

// OffersToAdd reports whether the option is an offer to add text as a new
// value: it quotes the text and does not say that nothing was found.
func (o Option) OffersToAdd(text string) bool {
	folded := strings.NewReplacer("'", `"`, "„", `"`, "« ", `"`, " »", `"`, "「", `"`, "」", `"`).Replace(words.Fold(o.Text))
	rest := strings.Replace(folded, `"`+words.Fold(text)+`"`, "", 1)
	if o.Disabled || rest == folded {
		return folded == "add "+words.Fold(text)+"..." && !o.Disabled
	}
	return !slices.ContainsFunc(words.Split(rest), func(w string) bool {
		return words.Among(w, "no not nothing search results kein keine nichts aucun ningun sin nenhum nessun geen")
	})
}

// Counts reports whether a widget's summary, such as ["4 selected"] or ["Red",
// "+3"], comes to n values.
func Counts(shown []string, n int) bool {
	if len(shown) == 0 {
		return false
	}
	all := words.Split(shown[len(shown)-1])
	at := slices.IndexFunc(all, func(w string) bool { return strings.Trim(w, "0123456789") == "" })
	return at >= 0 && all[at] == strconv.Itoa(n-len(shown)+1)
}

// similarity is the share of letter pairs that two texts have in common, from 0
// to 1. It ranks suggestions and decides nothing.
func similarity(a, b string) float64 {
	x, y := []rune(" "+words.Fold(a)+" "), []rune(" "+words.Fold(b)+" ")
	pairs := map[[2]rune]int{}
	for i := 1; i < len(x); i++ {
		pairs[[2]rune{x[i-1], x[i]}]++
	}
	shared := 0
	for i := 1; i < len(y); i++ {
		if pair := [2]rune{y[i-1], y[i]}; pairs[pair] > 0 {
			pairs[pair]--
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(x)+len(y)-2)
}
