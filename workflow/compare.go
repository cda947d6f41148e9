package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// finding is what the requests show of one value.
type finding int

const (
	uncomparable finding = iota // it may have gone as a hash, an id or a file
	seen
	omitted
	altered
	lost
)

// comparison checks a form's values against what was sent.
type comparison struct {
	*payload
	t      *trial
	taken  map[string]bool // keys that belong to a field
	keyed  bool            // the payload uses the form's own names
	sealed bool            // it cannot be searched
}

func (t *trial) newComparison(sent *payload) *comparison {
	c := &comparison{payload: sent, t: t, taken: map[string]bool{}}
	named := 0
	for i := range t.Values {
		for _, key := range t.Values[i].keys() {
			c.taken[key] = true
		}
		named += boolInt(len(sent.under(&t.Values[i])) > 0)
	}
	c.keyed = named*2 >= len(t.Values)
	return c
}

// find compares a value, and returns what went under its name.
func (c *comparison) find(v *Value) (finding, string) {
	own := c.under(v)
	got := strings.Join(own, ", ")
	switch {
	case v.Kind == Attached && !v.empty():
		return c.findFile(v, own), strings.Join(v.Shown, ", ")
	case c.sealed && (len(v.Names) > 0 || !c.t.decisive().Document): // the browser never sends a control without a name
		return uncomparable, ""
	case c.t.Formless && len(own) == 0 && !c.recognises(v):
		return omitted, "" // the write is about something else
	case v.empty():
		return findNothing(v, got, own), got
	case c.hasTree(v), c.hasCell(v):
		return seen, ""
	case v.Kind == Ticked:
		return c.findTick(v, own), got
	case v.Secret:
		return c.findSecret(v, own), ""
	case v.Kind == Chosen:
		return c.findChoice(v, own), got
	case c.all(v, v.Shown, own), c.all(v, v.Codes, own), c.inParts(v, own), c.repeatsAnother(v):
		return seen, ""
	case len(own) > 0:
		return altered, got
	}
	return omitted, ""
}

func findNothing(v *Value, got string, own []string) finding {
	_, structured := strings.CutPrefix(got, "{")
	filled := len(own) == 1 && strings.TrimSpace(value.Untagged(got)) != "" && !structured
	if v.Kind == Typed && len(v.Names) > 0 && filled {
		return altered
	}
	return seen
}

// all reports whether every text is under the field's own name, or under one that no field has.
func (c *comparison) all(v *Value, texts, own []string) bool {
	return len(texts) > 0 && !slices.ContainsFunc(texts, func(text string) bool {
		named := slices.ContainsFunc(own, func(sent string) bool { return v.spells(text, sent) || len(texts) > 1 && holds(sent, text) })
		// Where something else stands under its own name, a chance "1" elsewhere is no excuse.
		mayBeElsewhere := len(own) == 0 || len(text) > 4 && !c.keyed
		return !named && (!mayBeElsewhere || !c.within(v, text, c.taken))
	})
}

// inParts allows a value to be split, and rich text to travel as a tree of blocks.
func (c *comparison) inParts(v *Value, own []string) bool {
	foreign := func(key string) bool { return c.taken[key] && !slices.Contains(v.keys(), key) }
	if v.Format.Shape == value.Paragraphs && len(c.byText[tidy(v.Shown[0])]) > 0 {
		return true
	}
	if v.Format.Shape == value.Paragraphs {
		return c.pieces(v.Shown[0], nil)
	}
	split := len(own) == 0 || c.mayBeAPart(v, own[0])
	return split && !strings.Contains(v.Shown[0], "\n") && c.pieces(v.Shown[0], foreign)
}

// mayBeAPart tells one piece of a value from the value cut short.
func (c *comparison) mayBeAPart(v *Value, sent string) bool {
	inner := !v.startsWith(sent) && holds(v.Shown[0], sent)
	return inner || len(sent) < len(v.Shown[0]) && !c.keyed
}

// repeatsAnother reports whether v only repeats a field that was sent, as "Confirm email" does.
func (c *comparison) repeatsAnother(v *Value) bool {
	return len(c.under(v)) == 0 && distinctive(v.Shown[0]) && slices.ContainsFunc(c.t.Values, func(other Value) bool {
		return other.Label != v.Label && slices.Equal(other.Shown, v.Shown) && v.among(c.under(&other))
	})
}

func (c *comparison) findSecret(v *Value, own []string) finding {
	const shortestHash = 20
	secret := v.Shown[0]
	couldBeItsHash := func(p wire.Param) bool { return !c.taken[lastKey(p.Name)] && len(p.Value) >= 8 }
	switch {
	case len(own) == 1 && own[0] != secret && strings.EqualFold(own[0], secret):
		return altered
	case c.all(v, v.Shown, own), c.repeatsAnother(v):
		return seen
	case len(own) > 0 && strings.HasPrefix(secret, own[0]), len(own) == 1 && len(own[0]) < shortestHash && digits(secret) != value.Bare(secret):
		return altered
	case len(own) == 0 && c.keyed && len(v.Names) > 0 && !slices.ContainsFunc(c.params, couldBeItsHash):
		return omitted
	}
	return uncomparable
}

// findFile follows a file, which goes with the form or by a request of its own before it.
func (c *comparison) findFile(v *Value, own []string) finding {
	main := c.t.decisive()
	for _, name := range v.Shown {
		if upload := c.t.uploadOf(name); upload != nil && upload.objection() != nil {
			return lost
		}
	}
	switch {
	case v.among(own) && main.Document && !strings.Contains(main.ContentType, "multipart"):
		return omitted // a form without an enctype sends a file's name and not the file
	case c.all(v, v.Shown, own):
		return seen
	case len(own) > 0 && strings.Join(own, "") == "" && c.t.uploadOf(v.Shown[0]) == nil:
		return omitted
	}
	return uncomparable
}

// uploadOf returns the last earlier write that had the file: by its name, or else as bare bytes.
func (t *trial) uploadOf(name string) *call {
	var bare *call
	for _, x := range slices.Backward(t.Earlier) {
		c := t.newCall(x)
		if len(c.sent.byText[tidy(name)]) > 0 || strings.HasSuffix(c.address.Path, "/"+name) {
			return c
		}
		if bare == nil && c.sendsFile() {
			bare = c
		}
	}
	return bare
}

func (v *Value) isOther(sent string) bool {
	return sent != "" && slices.ContainsFunc(v.Others, func(other string) bool { return strings.EqualFold(other, sent) })
}

func (c *comparison) findChoice(v *Value, own []string) finding {
	several := len(v.Shown) > 1
	if c.all(v, v.Shown, own) || c.all(v, v.Codes, own) {
		if several && len(own) > len(v.Shown) && slices.ContainsFunc(own, v.isOther) {
			return altered
		}
		return seen
	}
	if len(own) > 0 {
		recoded := len(v.Codes) == 0 || yes.Is(tidy(own[0])) || no.Is(tidy(own[0]))
		wrong := slices.ContainsFunc(own, v.isOther) || strings.Join(own, "") == "" || several && v.among(own)
		if wrong || !recoded {
			return altered
		}
		return uncomparable
	}
	otherWent := slices.ContainsFunc(v.Others, func(other string) bool { return len(other) > 3 && distinctive(other) && len(c.byText[tidy(other)]) > 0 })
	wouldShow := len(v.Codes) > 0 && (c.keyed || distinctive(v.Codes[0]))
	if otherWent || wouldShow && !c.mentions(v) {
		return omitted
	}
	return uncomparable // a widget's option may travel as a code that the page never shows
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

var consents = words.Named("consents")

func (c *comparison) findTick(v *Value, own []string) finding {
	want := v.Shown[0] == "true"
	// Frameworks send a hidden "0" ahead of the box's own value.
	on := slices.ContainsFunc(own, func(sent string) bool { return slices.Contains(v.Codes, sent) || sent != "" && !no.Is(tidy(sent)) })
	valueless := len(v.Codes) == 0 && len(v.Names) > 0
	on = on || want && valueless && slices.Equal(own, []string{""})
	isCode := func(sent string) bool { return sent != "" && !yes.Is(tidy(sent)) && !no.Is(tidy(sent)) }
	shared := strings.HasSuffix(strings.Join(v.Names, ""), "[]") || slices.ContainsFunc(own, isCode)
	switch {
	case on == want && (len(own) > 0 || !want):
		return seen
	case !want && shared:
		return uncomparable
	case len(own) > 0:
		return altered
	case slices.ContainsFunc(v.Codes, func(code string) bool { return distinctive(code) && c.within(v, code, nil) }):
		return seen
	case c.mentions(v), len(v.Names) == 0 && (c.spareFlag() || consents.In(words.Fold(v.Label))):
		return uncomparable
	}
	return omitted
}

// spareFlag reports whether a true stands under a key that no field has.
func (c *comparison) spareFlag() bool {
	return slices.ContainsFunc(slices.Concat(c.byText["true"], c.byText["on"], c.byText["yes"]), func(key string) bool { return !c.taken[key] })
}
