package snapshot

import (
	"context"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// Found is an element as a snapshot would show it.
type Found struct {
	Ref, Role, Name string
	// Value is a field's content, unless it is a secret one.
	Value string
	// URL is a link's address, without the origin if that is its own page's.
	URL string
	// States are words such as "checked" and "disabled". An element that is "hidden" has its tag as Role, and no Name.
	States []string
}

// String is the element's line in a snapshot, with its address.
func (f Found) String() string {
	part := linePart{Role: f.Role, Name: shorten(f.Name, compactName), Ref: f.Ref, Value: shorten(f.Value, compactValue), URL: f.URL, States: f.States}
	return treeLine{Parts: []linePart{part}}.format(true)
}

func (p linePart) found() Found {
	return Found{Ref: p.Ref, Role: p.Role, Name: p.Name, Value: p.Value, URL: p.URL, States: p.States}
}

// Findings are the first elements that match, and how many do.
type Findings struct {
	Elements []Found
	Total    int
	// UnreadFrames counts the frames that failed or stalled, and may hold more.
	UnreadFrames int
}

func (r *Findings) add(parts []linePart) {
	for _, part := range parts {
		r.Elements = append(r.Elements, part.found())
	}
}

// Find lists up to limit elements of all frames. A pattern is css=…, xpath=…, or words that an element's text, name or
// label holds. With no pattern, Find lists everything visible that takes clicks, including plain elements to which a
// script added a handler.
func Find(ctx context.Context, t *browser.Tab, pattern string, limit int) (Findings, error) {
	var findings Findings
	var err error
	if pattern = strings.TrimSpace(pattern); strings.HasPrefix(pattern, "css=") || strings.HasPrefix(pattern, "xpath=") {
		err = findings.bySelector(ctx, t, pattern, max(0, limit))
	} else {
		err = findings.byWords(ctx, t.Main(), pattern, limit)
	}
	return findings, err
}

func (r *Findings) bySelector(ctx context.Context, t *browser.Tab, selector string, limit int) error {
	found, err := t.Search(ctx, selector, limit)
	if err != nil {
		return err
	}
	r.Total, r.UnreadFrames = found.Total, found.UnreadFrames
	for _, frame := range t.Frames() {
		var elements []*browser.Element
		for _, match := range found.Matches {
			if match.Element.Frame == frame {
				elements = append(elements, match.Element)
			}
		}
		if len(elements) == 0 {
			continue
		}
		var parts []linePart
		if err := frame.Call(ctx, js.FindDescribe(elements, false), &parts); err != nil {
			return err
		}
		r.add(parts)
	}
	return nil
}

// byWords searches a frame and the visible frames inside it.
func (r *Findings) byWords(ctx context.Context, f *browser.Frame, words string, limit int) error {
	handled := []string{}
	if words == "" {
		var err error
		if handled, err = f.ClickHandlers(ctx); err != nil {
			return err
		}
	}
	if err := f.Veil(ctx); err != nil {
		return err
	}
	var list struct {
		Parts []linePart
		Total int
	}
	if err := f.Call(ctx, js.FindList(words, handled, max(0, limit-len(r.Elements))), &list); err != nil {
		return err
	}
	r.add(list.Parts)
	r.Total += list.Total
	for _, child := range f.Children() {
		inner, cancel := context.WithTimeout(ctx, frameViewLimit)
		var visible bool
		owner, err := child.Owner(inner)
		if err == nil {
			err = owner.Call(inner, js.IsVisible(), &visible)
		}
		if visible {
			err = r.byWords(inner, child, words, limit)
		}
		cancel()
		if err != nil {
			r.UnreadFrames++
		}
	}
	return ctx.Err()
}
