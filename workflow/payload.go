package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// payload is the values of requests, or of a record, indexed for lookup.
type payload struct {
	params []wire.Param
	byKey  map[string][]string // by the last key of the name
	byText map[string][]string // the keys under which a tidied value stands
}

func newPayload(params []wire.Param) *payload {
	p := &payload{params: params, byKey: map[string][]string{}, byText: map[string][]string{}}
	keys := map[string]string{}
	for _, param := range params {
		if _, known := keys[param.Name]; !known {
			keys[param.Name] = lastKey(param.Name)
		}
		key, text := keys[param.Name], tidy(param.Value)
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
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return key == "" })
}

// under returns what the payload has under the value's own names: under the
// very names if it uses them, since billing[city] is not shipping[city].
func (p *payload) under(v *Value) []string {
	var exact, loose []string
	for _, key := range v.keys() {
		loose = append(loose, p.byKey[key]...)
	}
	if len(loose) == 0 && v.bare != "" {
		return p.byKey[v.bare]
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

// recognises reports whether the payload has this value, under its name or unmistakably.
func (p *payload) recognises(v *Value) bool {
	if v.empty() {
		return false
	}
	return v.among(p.under(v)) || p.hasTree(v) || p.hasCell(v) || p.hasAnywhere(v)
}

// hasAnywhere reports whether a value that would not turn up by chance stands under any name.
func (p *payload) hasAnywhere(v *Value) bool {
	return v.Kind != Ticked && slices.ContainsFunc(v.spellings(), func(text string) bool {
		return distinctive(text) && (len(p.byText[tidy(text)]) > 0 || len(text) >= 6 && p.within(v, text, nil))
	})
}

// has reports whether what stands under a typed value's name is that value, or all its parts are there.
func (p *payload) has(v *Value) bool {
	own := p.under(v)
	inCents := slices.ContainsFunc(own, func(data string) bool { return value.InCents(v.Shown[0], data, v.Format) })
	return v.among(own) || inCents || p.hasTree(v) || p.pieces(v.Shown[0], nil)
}

// inRecords reports whether a key belongs to one of a list of records, and so says nothing of the request as a whole.
func (p *payload) inRecords(key string) bool {
	name := p.params[slices.IndexFunc(p.params, func(param wire.Param) bool { return lastKey(param.Name) == key })].Name
	list, ids := name[:strings.LastIndexByte(name, '.')+1], 0
	for _, param := range p.params {
		ids += boolInt(param.Name == list+"id")
	}
	return ids > 1
}

// repeats reports whether the payload has a value of a request again, other than the id that only addressed it.
func (p *payload) repeats(sent wire.Param) bool {
	key := lastKey(sent.Name)
	return !strings.HasSuffix(key, "id") && slices.Contains(p.byKey[key], sent.Value)
}

// within reports whether text stands, in any spelling or as a part of a longer
// value, under a key that is not taken.
func (p *payload) within(v *Value, text string, taken map[string]bool) bool {
	if !distinctive(text) && digits(text) == "" {
		return slices.ContainsFunc(p.byText[tidy(text)], func(key string) bool { return !taken[key] })
	}
	lower := tidy(text)
	for key, values := range p.byKey {
		minor := strings.Contains(key, "cent") || strings.Contains(key, "minor")
		if !taken[key] && slices.ContainsFunc(values, func(data string) bool {
			comparable := len(data) <= 20*len(text)+200 && len(text) <= 20*len(data)+200
			inCents := minor && value.InCents(text, data, v.Format)
			return comparable && v.spells(text, data) || inCents || embeds(data, lower, v.Format)
		}) {
			return true
		}
	}
	return false
}

// embeds finds a value in a longer text, such as a GraphQL document or a path. That says nothing of white space.
func embeds(data, lower string, f value.Format) bool {
	if f.Shape != value.Line && strings.Contains(data, "\n") || strings.HasPrefix(data, "{") {
		return false
	}
	return distinctive(lower) && len(data) > len(lower) && strings.Contains(strings.ToLower(data), lower) && holds(data, lower)
}

// pieces reports whether text was sent in parts: a name as first and last, a
// date as day, month and year, tags as a list, rich text block by block. Keys
// for which foreign is true do not count.
func (p *payload) pieces(text string, foreign func(key string) bool) bool {
	has := func(piece string) bool {
		return slices.ContainsFunc(p.byText[piece], func(key string) bool { return foreign == nil || !foreign(key) })
	}
	missing := func(part string) bool { return !has(part) && !has(strings.TrimLeft(part, "0")) }
	split := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,;/-", r) })
	}
	parts := split(tidy(text))
	rest := " " + strings.Join(parts, " ") + " "
	for sent := range p.byText {
		if strings.Contains(sent, " ") && len(sent) < len(text) && has(sent) {
			rest = strings.ReplaceAll(rest, " "+strings.Join(split(sent), " ")+" ", " ")
		}
	}
	return len(parts) > 1 && !slices.ContainsFunc(strings.Fields(rest), missing)
}
