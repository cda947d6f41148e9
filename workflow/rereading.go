package workflow

import (
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// A rereading sets a source's two answers side by side.
type rereading struct {
	t           *trial
	source      *Source
	before, now holding
	since       []*call // the writes between the first answer and the action that may have been stored
}

// newRereading returns nil if the source has no sound answer from after the
// action. Data that the page fetched anew by itself is one, and costs no request.
func (t *trial) newRereading(s *Source) *rereading {
	now := Reread{}
	if s.Again != nil {
		now = *s.Again
	} else if s.Known && s.Latest != "" && s.Latest != s.Before {
		now = Reread{Status: statusOK, Body: s.Latest}
	}
	if now.Status/100 != 2 || wire.ReadAnswer(now.Body, t.echo).Broken {
		return nil
	}
	r := &rereading{t: t, source: s, before: newHolding(s.Before), now: newHolding(now.Body)}
	for _, x := range s.Since {
		c := t.newCall(x)
		stores := !trials.In(c.names) && !c.asks() && !t.tracks(c, "")
		if found := c.objection(); stores && (found == nil || found.verdict == Uncertain) {
			r.since = append(r.since, c)
		}
	}
	return r
}

// trusted reports whether the answer can show a record. A message that was not
// understood and that the server repeats is no passing remark: it may tell what
// became of the record, as "the bank declined" does on an order's page.
func (r *rereading) trusted() bool {
	return r != nil && !r.mayHaveHadIt() && !slices.ContainsFunc(r.t.page.unread, func(n Notice) bool {
		text := words.Fold(n.Text)
		repeated := words.Holds(r.now.said, text) && !words.Holds(r.before.said, text)
		// The same words stood around the old value or another count, as in "Signed by Ada" and "Showing 3 users."
		framed := r.source.Known && words.Holds(uncounted(r.before.said), uncounted(words.Fold(r.t.withoutValues(n.Text))))
		furniture := r.isCaption(n) || n.Mark == Unmarked && r.isNamedByAValue()
		return repeated && !framed && !furniture && n.Mark != MarkSuccess
	})
}

// mayHaveHadIt is true of a list that was not seen before, when one value is all there is to look for and a
// message is unread. A name that is taken already looks just the same.
func (r *rereading) mayHaveHadIt() bool {
	announced := slices.ContainsFunc(r.t.page.unread, func(n Notice) bool { return n.marked() && n.Mark != MarkSuccess })
	telling := slices.DeleteFunc(r.t.sentClaims(), func(v *Value) bool { return !v.telling() })
	path := strings.Join(segments(r.source.URL), "/")
	ofOneRecord := digits(path) != "" || r.isNamedByAValue()
	return !r.source.Known && announced && len(telling) == 1 && !ofOneRecord
}

// isNamedByAValue reports whether the server has made an address of a value, as in /teams/rowers.
func (r *rereading) isNamedByAValue() bool {
	return !r.source.Known && slices.ContainsFunc(r.t.sentClaims(), func(v *Value) bool {
		spells := func(segment string) bool { return words.Fold(segment) == words.Fold(v.Shown[0]) }
		return v.telling() && slices.ContainsFunc(segments(r.source.URL), spells) && !slices.ContainsFunc(segments(r.t.decisive().URL), spells)
	})
}

func uncounted(folded string) string {
	return strings.Join(strings.FieldsFunc(folded, func(r rune) bool { return r == ' ' || unicode.IsDigit(r) }), " ")
}

// isCaption recognises the "One comment" that comes with the first record, on the form's own page.
func (r *rereading) isCaption(n Notice) bool {
	return r.t.isPlain(n) && r.source.Known && SamePage(r.source.URL, r.t.Page.From)
}

// isPlain reports whether a text is neither marked nor a full sentence, and names no value.
func (o *Observation) isPlain(n Notice) bool {
	return n.Mark == Unmarked && !words.HasFullStop(n.Text) && o.withoutValues(n.Text) == tidy(n.Text)
}

// hasBylines reports whether the page that replaced the form always has its unread texts, and they are plain.
func (r *rereading) hasBylines() bool {
	if r == nil || r.t.page.form != formGone || !r.t.isCurrent(r.source) {
		return false
	}
	return !slices.ContainsFunc(r.t.page.unread, func(n Notice) bool { return !r.t.isPlain(n) || !words.Holds(r.now.said, words.Fold(n.Text)) })
}

// gained reports whether the server has a value that it lacked.
func (r *rereading) gained(v *Value) bool {
	switch {
	case r.sentBefore(v):
		return false
	case r.gainedByName(v):
		return true
	case v.telling():
		return r.replaced(v.Shown[0]) || r.gainedAll(v.passages()) || r.gainedEdit(v)
	case !r.source.Known || v.empty() || v.Kind == Ticked:
		return false
	}
	// A choice or a short number counts only as a line of its own, or with its unit.
	return r.now.count(v.Shown[0]) > r.before.count(v.Shown[0]) || r.now.amounts(v) > r.before.amounts(v)
}

// gainedAll reports whether all the folded passages are there, and one more often than before.
func (r *rereading) gainedAll(passages []string) (gained bool) {
	for _, passage := range passages {
		now := r.now.mentions(passage)
		if gained = gained || now > r.before.mentions(passage); now == 0 {
			return false
		}
	}
	return gained
}

// gainedEdit looks for a text of several lines word by word, since a server lays out source as it likes.
func (r *rereading) gainedEdit(v *Value) bool {
	const most = 200
	var parts []string
	for part := range strings.FieldsSeq(v.Shown[0]) {
		if distinctive(part) && len(parts) < most {
			parts = append(parts, words.Fold(part))
		}
	}
	novel := func(part string) bool { return r.before.mentions(part) == 0 }
	return r.source.Known && strings.Contains(v.Shown[0], "\n") && slices.ContainsFunc(parts, novel) && r.gainedAll(parts)
}

// lost returns, by label, what the server has in place of the values. The page's own fetch may have been too early to tell.
func (r *rereading) lost(claims []*Value) map[string]string {
	// The defaults of a blank form are no record, so a lost value needs a form that has another one.
	isRecord := r.t.isWritten(r.source) || r.edits() || slices.ContainsFunc(claims, r.gainedByName)
	lost := map[string]string{}
	for _, v := range claims {
		if instead := r.instead(v); instead != "" && isRecord && r.source.Again != nil {
			lost[v.Label] = instead
		}
	}
	return lost
}

// unmoved reports whether the written address serves what it did before, and not what was sent to it.
func (r *rereading) unmoved() bool {
	s := r.source
	same := s.Again != nil && s.Known && s.Again.Body == s.Before
	return same && r.t.isWritten(s) && slices.ContainsFunc(r.t.sent.payload.params, func(p wire.Param) bool {
		key := lastKey(p.Name)
		return len(r.now.data.byKey[key]) > 0 && !slices.Contains(r.now.data.byText[tidy(p.Value)], key)
	})
}

// replaced reports whether a field that came with another text now comes with this one, whatever its name.
func (r *rereading) replaced(text string) bool {
	return len(r.before.fields.byText[tidy(text)]) == 0 && slices.ContainsFunc(r.now.fields.byText[tidy(text)], func(key string) bool {
		return slices.ContainsFunc(r.before.fields.byKey[key], distinctive) && slices.ContainsFunc(r.now.fields.byKey[key], func(held string) bool {
			return value.Carried(text, held, value.Format{Shape: value.Lines})
		})
	})
}

// gainedByName looks under the value's own name, where even a tick or a number tells.
// In a form that was blank, a value is only a draft that the server keeps for that form.
func (r *rereading) gainedByName(v *Value) bool {
	count := func(p *payload) int {
		return len(slices.DeleteFunc(slices.Clone(p.under(v)), func(data string) bool { return !v.is(data) && (!v.empty() || data != "") }))
	}
	inForm := count(r.now.fields) > count(r.before.fields) && (r.edits() || v.Kind == Ticked || v.Kind == Chosen)
	return r.source.Known && (inForm || count(r.now.data) > count(r.before.data))
}

// edits reports whether the form came filled from the server, and so shows a record.
func (r *rereading) edits() bool {
	return slices.ContainsFunc(r.t.Values, func(v Value) bool {
		return v.Kind == Typed && slices.ContainsFunc(r.before.fields.under(&v), func(held string) bool {
			return distinctive(held) && strings.Trim(held, "0123456789.,-:/ ") != ""
		})
	})
}

// instead returns what the server has under a value's name, if that is something else.
func (r *rereading) instead(v *Value) string {
	held := slices.Concat(r.now.fields.under(v), r.now.data.under(v))
	if len(held) != 1 || v.Kind == Attached || v.is(held[0]) || v.empty() {
		return ""
	}
	// What the server has made of it, a slug or a tidier spelling, is not the old value back.
	if old := slices.Concat(r.before.fields.under(v), r.before.data.under(v)); !slices.Equal(old, held) && !v.startsWith(held[0]) {
		return ""
	}
	if held[0] == "" {
		return "(empty)"
	}
	return held[0]
}

// sentBefore reports whether an earlier write may have put the value there since the first answer.
func (r *rereading) sentBefore(v *Value) bool {
	return slices.ContainsFunc(r.since, func(c *call) bool { return c.sent.recognises(v) })
}
