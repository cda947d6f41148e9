package workflow

import (
	"path"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// read reads a text as the answer to the button, or to the deed that was chosen from a list beside it.
func (o *Observation) read(text string) words.Reading {
	said := words.Read(text, o.Button)
	for _, v := range o.Values {
		if v.Verified && v.Kind == Chosen && !v.empty() && said.Tone == words.Neutral {
			said = words.Read(text, v.Shown[0])
		}
	}
	return said
}

// isMessage reports whether a text stands where pages put messages: in a live
// region, in or beside the form, or on a page that has little else. At the top
// of a longer page, only known words make one.
func (o *Observation) isMessage(w *pageWitness, n Notice, said words.Reading, sentence bool, at position) bool {
	inPlace := n.Near && !o.Page.NewDocument
	known := said.Tone != words.Neutral
	switch {
	case n.Field != "", n.Mark == MarkLive, n.Mark == MarkSuccess:
		return true
	case n.Mark == MarkError && w.short:
		return true
	case n.Mark == MarkError, n.Mark == MarkRed:
		return sentence || w.bare || n.Near // and not the "Closed" of a record
	case n.Mark == MarkItem && !sentence:
		return false
	case n.Mark == MarkHeading && w.flashes && o.Page.NewDocument:
		return known // the page has told the outcome elsewhere, and this is its title
	case w.bare, inPlace:
		return sentence || known || inPlace && w.form != formGone
	case w.short && !w.flashes && at.controls <= shortPage/2:
		// Inside an app's frame, captions and bylines have as many words as a sentence, but no full stop.
		titles := n.Mark == MarkHeading && at.controls == 0
		if titles {
			return sentence || known
		}
		return sentence && (known || words.HasFullStop(n.Text))
	}
	tells := said.Tone == words.Failure || said.Tone == words.Success && sentence
	byTheForm := n.Near && sentence && w.form == formKept
	return byTheForm || at.leads && tells && !w.flashes
}

// mayTellOfItsDeed reports whether a text sounds bad only by the write's own verb, as
// "was locked" does after a button Lock or a POST to /lock. It can then mean either.
func (o *Observation) mayTellOfItsDeed(said words.Reading, own string) bool {
	if said.Tone < words.Complaint {
		return false
	}
	first, _, _ := strings.Cut(words.Fold(o.Button), " ")
	verbs := []string{first}
	for _, x := range o.Exchanges {
		if x.Method != "GET" {
			verbs = append(verbs, path.Base(parseURL(x.URL).Path))
		}
	}
	return slices.ContainsFunc(verbs, func(verb string) bool {
		soundsBad := words.Read("it has been "+verb+"ed", "").Tone >= words.Complaint
		return soundsBad && words.Read(strings.ReplaceAll(own, verb+"ed", " "), "").Tone < words.Complaint
	})
}

func (o *Observation) objects(w *pageWitness, n Notice, said words.Reading, own string) bool {
	switch {
	case n.Mark == MarkError && n.Field != "":
		return w.form != formCleared || o.Page.NewDocument // a form that was reset finds itself empty
	case n.Mark == MarkError: // a word or two may only be a caption, such as "Danger zone"
		return said.Tone >= words.Complaint || !said.Understood && (words.IsSentence(own) || w.bare)
	case said.Tone != words.Failure:
		return false
	}
	// On another page, "3 failed builds" is that page's business.
	elsewhere := w.form == formGone && o.beyond(o.Page.URL) != "" && !slices.ContainsFunc(o.Exchanges, func(x Exchange) bool {
		return x.Shown && x.Method != "GET" && len(x.Redirects) == 0
	})
	prominent := n.marked() || n.Mark == MarkHeading && w.short
	return prominent || !elsewhere || words.Personal(own)
}

// trailsOff recognises "Saving…" in any language.
func trailsOff(text string) bool {
	return (strings.HasSuffix(text, "…") || strings.HasSuffix(text, "...")) && strings.Count(text, " ") < 3 && len(text) < 50
}
