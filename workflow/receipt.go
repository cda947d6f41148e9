package workflow

import (
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

var (
	receiptWords = words.Named("receipt-words")
	otherNumbers = words.Named("other-numbers")
	receiptKeys  = words.Named("receipt-keys")
)

// receipt finds the number by which the site knows the submit: on the page,
// after a word that announces one, or else in the response.
func (t *trial) receipt() string {
	const (
		reach    = 5 // words between the announcement and the number
		maxLines = 40
	)
	previous := ""
	for _, line := range t.page.lines[:min(len(t.page.lines), maxLines)] {
		tokens := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":：,，。()", r) })
		tokens = splitScripts(tokens)
		for i, token := range tokens {
			lead := words.Fold(strings.Join(tokens[max(0, i-reach):i], " "))
			if len(tokens) == 1 && len(previous) < 60 {
				lead = words.Fold(previous)
			}
			code := strings.Trim(token, `#№.!;"'“”`)
			if t.isCode(code, strings.HasPrefix(token, "#")) && (receiptWords.In(lead) || strings.HasPrefix(token, "#")) && !otherNumbers.In(lead) {
				return code
			}
		}
		previous = line
	}
	if c := t.decisive(); !c.answer.Markup && c.Method != socketMethod {
		for _, p := range wire.Params("", c.Body) {
			if key := p.Name[strings.LastIndexByte(p.Name, '.')+1:]; receiptKeys.Is(words.Split(key)) && t.isCode(p.Value, true) {
				return p.Value
			}
		}
	}
	return ""
}

// splitScripts parts a code from the words that touch it in a script without spaces.
func splitScripts(tokens []string) []string {
	var parts []string
	for _, token := range tokens {
		start, wasASCII := 0, false
		for i, r := range token {
			ascii := r <= unicode.MaxASCII
			if i > 0 && ascii != wasASCII && words.Unspaced(token) {
				parts, start = append(parts, token[start:i]), i
			}
			wasASCII = ascii
		}
		parts = append(parts, token[start:])
	}
	return parts
}

func (o *Observation) isCode(text string, sure bool) bool {
	plain := !strings.ContainsFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_/", r)
	})
	typed := slices.ContainsFunc(o.Values, func(v Value) bool {
		return slices.ContainsFunc(v.Shown, func(shown string) bool { return holds(shown, text) })
	})
	year := len(text) == 4 && (strings.HasPrefix(text, "19") || strings.HasPrefix(text, "20"))
	_, notDate := value.ParseDate(text)
	shaped := plain && digits(text) != "" && len(text) <= 40 && notDate != nil
	likely := len(text) >= 4 && !year && !strings.HasSuffix(text, "th")
	return shaped && !typed && (sure || likely)
}
