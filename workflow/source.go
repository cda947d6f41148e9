package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// wantsReadBack reports whether asking the server could change the verdict, or tell what was saved.
func (t *trial) wantsReadBack() bool {
	if len(t.main) == 0 || t.j.Lookup || t.kept.whole || t.sent.answerer == ByMock {
		return false
	}
	if t.j.Verdict == Accepted {
		return t.restsOnThePage()
	}
	if t.j.Verdict == NotAccepted {
		onlyComplaints := t.answered.state != against && !t.endedAtSignIn() && len(t.page.objections) == 0
		// One reading tells which part of a refused form was saved all the same.
		first := !slices.ContainsFunc(t.Sources, func(s Source) bool { return s.Again != nil })
		return t.Account == nil && (onlyComplaints || first && len(t.sentClaims()) > 1)
	}
	provable := t.sent.state != against && t.answered.state == inFavour && t.page.state != unread
	return provable && (t.j.Verdict == Uncertain || t.j.Verdict == NextStep && !t.goesOn())
}

// restsOnThePage reports whether a write was accepted on the page's word alone, under an answer that says nothing at all.
func (t *trial) restsOnThePage() bool {
	c := t.decisive()
	mute := c.Status == statusOK && !c.Document && strings.TrimSpace(c.Body) == ""
	return mute && t.Account == nil && (t.j.Effect == EffectStated || t.j.Effect == EffectChanged)
}

// isWritten reports whether a source serves the data of the address that was written to.
func (t *trial) isWritten(s *Source) bool {
	c := t.decisive()
	return !s.Document && parseURL(s.URL).Host == c.address.Host && slices.Equal(segments(s.URL), segments(c.URL))
}

var acts = words.Named("acts")

// nextSource returns the likeliest source that has not been asked again, and may be.
func (t *trial) nextSource() (best int, found bool) {
	top := 0
	for i := range t.Sources {
		s := &t.Sources[i]
		// What is accepted already is only checked at its own address.
		if apt := t.j.Verdict != Accepted || s.Known && t.isWritten(s); apt && s.Again == nil && t.repeatable(s) {
			if score := t.promise(s); score >= top && score > 0 {
				best, top, found = i, score, true
			}
		}
	}
	return best, found
}

// repeatable reports whether a GET surely only reads.
func (t *trial) repeatable(s *Source) bool {
	address := parseURL(s.URL)
	names := words.Split(address.Path[strings.LastIndexByte(strings.TrimRight(address.Path, "/0123456789"), '/')+1:])
	for _, p := range wire.Query(s.URL) {
		names += " " + words.Split(p.Name)
		if slices.Contains([]string{"action", "do", "op", "cmd", "act", "mode"}, lastKey(p.Name)) {
			names += " " + words.Split(p.Value)
		}
	}
	isTheWrite := slices.ContainsFunc(t.main, func(c *call) bool { return !c.writes() && c.URL == s.URL })
	onlyAcknowledged := !s.Document && len(s.Before) < 40 && wire.ReadAnswer(s.Before, t.echo).Stance == wire.Affirms
	if isTheWrite || onlyAcknowledged || value.HasToken(s.URL) || guardedAgainstForgery(s.URL) {
		return false
	}
	// The page of the form is named after what the form does, and only shows it.
	ownPage := s.Document && address.RawQuery == "" && pageOf(s.URL) == pageOf(t.Page.From)
	showsTheForm := ownPage && !t.Formless && (t.valued() || t.postsBackTo(s))
	return (showsTheForm || !acts.In(names)) && !telemetry.In(words.Split(address.Path))
}

// postsBackTo reports whether a page's form was posted to the page's own address,
// as a page that asks "Delete it?" does. There the POST acts, and the GET only asks.
func (t *trial) postsBackTo(s *Source) bool {
	c := t.decisive()
	return c.Document && c.Method == "POST" && c.URL == s.URL
}

// promise scores how likely a source is to serve what was written. One with no sign of that is left alone.
func (t *trial) promise(s *Source) (score int) {
	c := t.decisive()
	own, written := segments(s.URL), segments(c.URL)
	shared := 0
	for shared < min(len(own), len(written)) && own[shared] == written[shared] {
		shared++
	}
	above := shared == len(own) && shared > 1 // the written address, or the list above it
	address, _, _ := strings.Cut(s.URL, "#")
	formPage, current := strings.HasPrefix(t.Page.From+"#", address+"#"), t.isCurrent(s)
	foreign := !s.OfPage && !s.Fresh && parseURL(s.URL).Host != c.address.Host
	for _, sign := range []struct {
		holds  bool
		points int
	}{
		{!s.Document && above, 8},
		{s.Document && above, 1},
		{!s.Document && s.Fresh && t.bringsNews(s), 6},
		{!s.Document && t.sharesKeys(s), 4},
		{!s.Document && s.OfPage, 1},
		{s.Document && formPage, 5},
		{s.Document && current, 4},
		{s.Document && current && s.Fresh && s.Known, 4},
		{!s.Known && !s.Fresh || foreign, -100},
	} {
		score += sign.points * boolInt(sign.holds)
	}
	return score + shared*boolInt(score > 0)
}

// bringsNews reports whether data that the page has just fetched differs from before. If it is new, it must have a value.
func (t *trial) bringsNews(s *Source) bool {
	if s.Known || !t.valued() {
		return s.Latest != s.Before
	}
	return slices.ContainsFunc(t.sentClaims(), newPayload(wire.Params("", s.Latest)).recognises)
}

// isCurrent reports whether a source is the page on show, which may since have tidied its address.
func (t *trial) isCurrent(s *Source) bool {
	address, _, _ := strings.Cut(s.URL, "#")
	return strings.HasPrefix(t.Page.URL+"#", address+"#") || s.Fresh && SamePage(s.URL, t.Page.URL)
}

func (t *trial) sharesKeys(s *Source) bool {
	return slices.ContainsFunc(t.sent.payload.params[:min(len(t.sent.payload.params), 20)], func(p wire.Param) bool {
		key := p.Name[strings.LastIndexByte(p.Name, '.')+1:]
		return len(key) > 2 && strings.Contains(s.Before, `"`+key+`"`)
	})
}
