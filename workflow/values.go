package workflow

import (
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/value"
	plain "github.com/readback-mcp/readback/extract/value/words"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

var yes, no = words.Named("yes"), words.Named("no")

// tidy removes what no server cares about: case, spacing and the form of composed characters.
func tidy(text string) string { return strings.ToLower(plain.Squash(text)) }

func unspace(text string) string { return strings.ReplaceAll(text, " ", "") }

func digits(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), "")
}

func boolInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Mentions reports whether text has part in it as whole words, whatever the case, accents and punctuation.
func Mentions(text, part string) bool { return holds(text, part) }

func holds(text, part string) bool { return words.Holds(words.Fold(text), words.Fold(part)) }

// distinctive reports whether finding text somewhere is unlikely to be chance.
func distinctive(text string) bool {
	folded := words.Fold(text[:min(len(text), 100)])
	return len(folded) >= 3 && !yes.Is(folded) && !no.Is(folded)
}

func (v *Value) spellings() []string { return slices.Concat(v.Shown, v.Codes) }

func (v *Value) empty() bool { return strings.TrimSpace(strings.Join(v.Shown, "")) == "" }

// telling reports whether the value is text or a file's name that would not stand on a page by chance.
func (v *Value) telling() bool {
	if v.empty() || v.Secret || v.Kind == Ticked || v.Kind == Chosen {
		return false
	}
	return distinctive(v.Shown[0]) && (strings.ContainsFunc(v.Shown[0], unicode.IsLetter) || len(v.Shown[0]) >= 5)
}

// spells reports whether data means text, as this field reads it.
func (v *Value) spells(text, data string) bool {
	if v.Day != "" && text != data {
		text = v.Day
	}
	return value.Carried(text, data, v.Format)
}

// is reports whether data means the value, or one of its choices.
func (v *Value) is(data string) bool {
	if v.Kind == Ticked && !v.empty() {
		return (v.Shown[0] == "true") == (data != "" && !no.Is(tidy(data)))
	}
	return slices.ContainsFunc(v.spellings(), func(text string) bool { return v.spells(text, data) })
}

func (v *Value) among(data []string) bool { return slices.ContainsFunc(data, v.is) }

// startsWith reports whether part is the value, cut short.
func (v *Value) startsWith(part string) bool {
	return part != "" && !v.is(part) && strings.HasPrefix(tidy(v.Shown[0]), tidy(part))
}

// passages returns the folded lines by which the value is known on a page, where each is a block of its own.
func (v *Value) passages() (all []string) {
	const most, longest = 20, 200
	for line := range strings.Lines(strings.Join(v.Shown, "\n")) {
		if len(line) > longest {
			line = line[:max(strings.LastIndexByte(line[:longest], ' '), longest/2)]
		}
		if distinctive(line) && len(all) < most {
			all = append(all, words.Fold(line))
		}
	}
	return all
}

// standsIn reports whether folded text has the value, or its longest line.
func (v *Value) standsIn(folded string) bool {
	passages := v.passages()
	return len(passages) > 0 && words.Holds(folded, slices.MaxFunc(passages, func(a, b string) int { return len(a) - len(b) }))
}

// withoutValues takes the user's own words out of a text, so that a bug report
// titled "Upload failed" is not read as a failure.
func (o *Observation) withoutValues(text string) string {
	rest, folded := tidy(text), words.Fold(text)
	for i := range o.Values {
		v := &o.Values[i]
		for _, shown := range v.Shown {
			switch {
			case v.Kind == Ticked || !distinctive(shown):
			case len(shown) >= len(text) && (words.IsSentence(text) || slices.Contains(v.passages(), folded)) && o.fold(shown).holds(folded):
				return ""
			case len(shown) <= len(text) && o.fold(shown).in(folded):
				rest = strings.ReplaceAll(rest, tidy(shown), " ")
			}
		}
	}
	return rest
}

type folded string

func (f folded) holds(part string) bool { return words.Holds(string(f), part) }
func (f folded) in(text string) bool    { return words.Holds(text, string(f)) }

// fold remembers its results, since a long value is set against every line of a page.
func (o *Observation) fold(text string) folded {
	if _, known := o.folds[text]; !known {
		o.folds[text] = folded(words.Fold(text))
	}
	return o.folds[text]
}

// echo reports whether text is one of the form's own values.
func (o *Observation) echo(text string) bool {
	return text != "" && slices.ContainsFunc(o.Values, func(v Value) bool {
		return v.Kind != Ticked && slices.ContainsFunc(v.spellings(), func(own string) bool {
			return distinctive(own) && strings.EqualFold(strings.TrimSpace(own), strings.TrimSpace(text))
		})
	})
}

// filled counts the values by which a request can be recognised.
func (o *Observation) filled() (count int) {
	for i := range o.Values {
		v := &o.Values[i]
		count += boolInt(v.Kind == Typed && !v.Secret && !v.empty())
	}
	return count
}

func (o *Observation) hasSecret() bool {
	return slices.ContainsFunc(o.Values, func(v Value) bool { return v.Secret })
}
