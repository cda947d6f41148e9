package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// payload is the values of one or more requests, indexed for lookup.
type payload struct {
	params []wire.Param
	byKey  map[string][]string // by the last key of the name
	byText map[string][]string // the keys under which a tidied value stands
}

func newPayload(params []wire.Param) *payload {
	p := &payload{params: params, byKey: map[string][]string{}, byText: map[string][]string{}}
	for _, param := range params {
		key, text := lastKey(param.Name), tidy(param.Value)
		p.byKey[key] = append(p.byKey[key], param.Value)
		p.byText[text] = append(p.byText[text], key)
	}
	return p
}

// lastKey reduces user[first_name], user.firstName, ctl00$FirstName and React's
// 1_first-name to one key.
func lastKey(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(".[]$:", r) })
	for _, part := range slices.Backward(parts) {
		if key := unspace(words.Fold(strings.TrimLeft(part, "0123456789"))); key != "" && (key != "value" || len(parts) == 1) {
			return key
		}
	}
	return unspace(words.Fold(name))
}

// keys are those under which a request may be expected to carry the value.
func (v *Value) keys() []string {
	var keys []string
	for _, name := range v.Names {
		keys = append(keys, lastKey(name))
	}
	if len(keys) == 0 {
		keys = append(keys, unspace(words.Fold(v.Label)))
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

func (v *Value) spellings() []string { return slices.Concat(v.Shown, v.Codes) }

func (v *Value) empty() bool { return strings.TrimSpace(strings.Join(v.Shown, "")) == "" }

// under returns what the payload has under the value's own names: under the
// very names if it uses them, since billing[city] is not shipping[city].
func (p *payload) under(v *Value) []string {
	var exact, loose []string
	for _, key := range slices.Compact(v.keys()) {
		loose = append(loose, p.byKey[key]...)
	}
	if len(loose) > 1 && slices.ContainsFunc(v.Names, func(name string) bool { return strings.ContainsAny(name, "[.") }) {
		for _, param := range p.params {
			if slices.Contains(v.Names, param.Name) {
				exact = append(exact, param.Value)
			}
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return loose
}

// recognises reports whether the payload is evidently about this value.
func (p *payload) recognises(v *Value) bool {
	if v.empty() {
		return false
	}
	own := p.under(v)
	if v.Kind == Ticked {
		return len(own) > 0 && len(v.Names) > 0
	}
	return slices.ContainsFunc(v.spellings(), func(text string) bool {
		return anySame(text, own) || distinctive(text) && (len(p.byText[tidy(text)]) > 0 || len(text) >= 6 && p.within(text, nil))
	})
}

func anySame(shown string, sent []string) bool {
	return slices.ContainsFunc(sent, func(text string) bool { return same(shown, text) })
}

// within reports whether text stands, in any spelling or as a part of a longer
// value, under a key that is not taken.
func (p *payload) within(text string, taken map[string]bool) bool {
	if slices.ContainsFunc(p.byText[tidy(text)], func(key string) bool { return !taken[key] }) {
		return true
	}
	if !distinctive(text) && digits(text) == "" {
		return false
	}
	for key, values := range p.byKey {
		if !taken[key] && slices.ContainsFunc(values, func(sent string) bool {
			return same(text, sent) || distinctive(text) && len(sent) > len(text) && holds(sent, text) && !strings.HasPrefix(sent, "{") ||
				(strings.Contains(key, "cent") || strings.Contains(key, "minor")) && inCents(text, sent)
		}) {
			return true
		}
	}
	return false
}

// pieces reports whether text was sent in parts: a name as first and last, a
// date as day, month and year, tags as a list. Keys for which foreign is true
// do not count.
func (p *payload) pieces(text string, foreign func(key string) bool) bool {
	has := func(piece string) bool {
		return slices.ContainsFunc(p.byText[piece], func(key string) bool { return foreign == nil || !foreign(key) })
	}
	parts := strings.FieldsFunc(tidy(text), func(r rune) bool { return strings.ContainsRune(" ,;/-\n", r) })
	rest := " " + strings.Join(parts, " ") + " "
	for sent := range p.byText {
		if strings.Contains(sent, " ") && has(sent) {
			rest = strings.ReplaceAll(rest, " "+sent+" ", " ")
		}
	}
	return len(parts) > 1 && !slices.ContainsFunc(strings.Fields(rest), func(part string) bool { return !has(part) && !has(strings.TrimLeft(part, "0")) })
}

// finding is what a payload shows of one value.
type finding int

const (
	seen    finding = iota
	unknown         // not found, and an honest request need not show it
	omitted
	altered
)

// comparison checks a form's values against what was sent.
type comparison struct {
	*payload
	taken map[string]bool // keys that belong to a field
	keyed bool            // the payload uses the form's own names
}

func compare(values []Value, sent *payload) (count int, differences []Difference) {
	c := comparison{payload: sent, taken: map[string]bool{}}
	named := 0
	for i := range values {
		for _, key := range values[i].keys() {
			c.taken[key] = true
		}
		if len(sent.under(&values[i])) > 0 {
			named++
		}
	}
	c.keyed = named*2 >= len(values)
	for i := range values {
		v := &values[i]
		if !v.Verified {
			continue
		}
		switch found, got := c.find(v); {
		case found == seen:
			count++
		case found == omitted && repeated(v, values, sent):
			count++
		case found == omitted && !v.Optional:
			differences = append(differences, Difference{Field: v.Label, Stage: Omitted})
		case found == altered && v.Secret:
			differences = append(differences, Difference{Field: v.Label, Stage: Sent})
		case found == altered:
			differences = append(differences, Difference{Field: v.Label, Stage: Sent, Got: got})
		}
	}
	return count, differences
}

// repeated reports whether v only repeats another field, as "Confirm email" does.
func repeated(v *Value, values []Value, sent *payload) bool {
	return v.Kind == Typed && distinctive(v.Shown[0]) && slices.ContainsFunc(values, func(other Value) bool {
		return other.Label != v.Label && slices.Equal(other.Shown, v.Shown) && anySame(v.Shown[0], sent.under(&other))
	})
}

func (c *comparison) find(v *Value) (finding, string) {
	own := c.under(v)
	got := strings.Join(own, ", ")
	switch {
	case v.Kind == Ticked && !v.empty():
		return c.findTick(v, own), got
	case v.empty():
		if v.Kind == Typed && len(own) == 1 && strings.TrimSpace(got) != "" && len(v.Names) > 0 && untag(got) != "" {
			return altered, got
		}
		return seen, ""
	case v.Secret && len(own) == 1 && got != v.Shown[0] && strings.EqualFold(got, v.Shown[0]):
		return altered, ""
	case c.all(v.Shown, own), c.all(v.Codes, own):
		if v.Kind == Chosen && len(own) > len(v.Shown) && len(v.Shown) > 1 && slices.ContainsFunc(own, v.isOther) {
			return altered, got
		}
		return seen, ""
	case v.Kind == Attached: // files go their own ways: as bytes, or to storage beforehand
		if len(own) > 0 && strings.Trim(got, ", ") == "" {
			return omitted, ""
		}
		return unknown, ""
	case v.Secret:
		if len(own) > 0 && strings.HasPrefix(v.Shown[0], own[0]) {
			return altered, ""
		}
		if len(own) == 1 && len(got) < 20 && digits(v.Shown[0]) != bare(v.Shown[0]) { // too short for a hash
			return altered, ""
		}
		if len(own) == 0 && c.keyed && len(v.Names) > 0 && !slices.ContainsFunc(c.params, func(p wire.Param) bool { return !c.taken[lastKey(p.Name)] && len(p.Value) >= 8 }) {
			return omitted, "" // and nothing that could be its hash or token went instead
		}
		return unknown, ""
	case v.Kind == Chosen:
		return c.findChoice(v, own), got
	case (len(own) == 0 || holds(v.Shown[0], own[0])) && c.pieces(v.Shown[0], func(key string) bool { return c.taken[key] && !slices.Contains(v.keys(), key) }):
		return seen, ""
	case len(own) > 0:
		return altered, got
	}
	return omitted, ""
}

// all reports whether every text is under the field's own name, or under one
// that no field has.
func (c *comparison) all(texts, own []string) bool {
	return len(texts) > 0 && !slices.ContainsFunc(texts, func(text string) bool {
		listed := len(texts) > 1 && slices.ContainsFunc(own, func(sent string) bool { return holds(sent, text) })
		// Under its own name stands something else, so a chance "1" elsewhere is no excuse.
		elsewhere := len(own) == 0 || len(text) > 4 && slices.ContainsFunc(c.byText[tidy(text)], func(key string) bool { return !c.taken[key] }) && !c.keyed
		return !anySame(text, own) && !listed && (!elsewhere || !c.within(text, c.taken))
	})
}

func (v *Value) isOther(sent string) bool {
	return sent != "" && slices.ContainsFunc(v.Others, func(other string) bool { return tidy(other) == tidy(sent) })
}

func (c *comparison) findChoice(v *Value, own []string) finding {
	switch {
	case slices.ContainsFunc(own, v.isOther), len(own) > 0 && strings.Join(own, "") == "":
		return altered
	case len(own) > 0 && len(v.Shown) > 1 && slices.ContainsFunc(v.spellings(), func(text string) bool { return anySame(text, own) }):
		return altered // some of the choices, not all
	case len(own) > 0 && len(v.Codes) > 0 && !yes.Is(tidy(own[0])) && !no.Is(tidy(own[0])):
		return altered
	case len(own) > 0:
		return unknown
	case slices.ContainsFunc(v.Others, func(other string) bool { return len(other) > 3 && distinctive(other) && len(c.byText[tidy(other)]) > 0 }):
		return omitted
	case len(v.Codes) > 0 && (c.keyed || distinctive(v.Codes[0])) && !c.mentions(v):
		return omitted
	}
	return unknown // a widget's option may travel as a code that the page never shows
}

// mentions reports whether some key is built on the value's name, like countryId.
func (c *comparison) mentions(v *Value) bool {
	for key := range c.byKey {
		if !c.taken[key] && slices.ContainsFunc(v.keys(), func(own string) bool { return len(own) > 2 && strings.Contains(key, own) }) {
			return true
		}
	}
	return false
}

var consents = words.NewList(`agree*|accept*|terms|consent*|confirm*|i have read|i understand|privacy|robot|show|remember|same as|different|agb|datenschutz*|akzeptiere|jaccepte|conditions|acepto|aceito|accetto|akkoord|согласен|同意|동의`)

func (c *comparison) findTick(v *Value, own []string) finding {
	want := v.Shown[0] == "true"
	// Frameworks send a hidden "0" ahead of the box's own value.
	on := slices.ContainsFunc(own, func(sent string) bool {
		return slices.Contains(v.Codes, sent) || sent != "" && !no.Is(tidy(sent))
	})
	shared := strings.HasSuffix(strings.Join(v.Names, ""), "[]") || slices.ContainsFunc(own, func(sent string) bool { return sent != "" && !yes.Is(tidy(sent)) && !no.Is(tidy(sent)) })
	switch {
	case on == want && (len(own) > 0 || !want):
		return seen
	case !want && shared:
		return unknown
	case len(own) > 0:
		return altered
	case slices.ContainsFunc(v.Codes, func(code string) bool { return distinctive(code) && c.within(code, nil) }):
		return seen
	case len(v.Names) > 0 && !c.mentions(v) && !consents.In(words.Fold(v.Label)) && !c.spareFlag():
		return omitted
	}
	return unknown
}

// spareFlag reports whether a true stands under a key that no field has.
func (c *comparison) spareFlag() bool {
	return slices.ContainsFunc(slices.Concat(c.byText["true"], c.byText["on"], c.byText["yes"], c.byText["1"]), func(key string) bool { return !c.taken[key] })
}
