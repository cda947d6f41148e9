package browser

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"
)

// maxHandlers bounds the elements of one frame whose script handlers are looked at.
const maxHandlers = 1000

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
	part := snapshotPart{Role: f.Role, Name: shorten(f.Name, compactName), Ref: f.Ref, Value: shorten(f.Value, compactValue), URL: f.URL, States: f.States}
	return snapshotLine{Parts: []snapshotPart{part}}.format(true)
}

func (p snapshotPart) found() Found {
	return Found{Ref: p.Ref, Role: p.Role, Name: p.Name, Value: p.Value, URL: p.URL, States: p.States}
}

// Find lists up to limit elements of all frames, and counts them all. A pattern is css=…, xpath=…, or words that an
// element's text, name or label holds. With no pattern, Find lists everything visible that takes clicks, including
// plain elements to which a script added a handler.
func (t *Tab) Find(ctx context.Context, pattern string, limit int) (found []Found, total int, err error) {
	pattern = strings.TrimSpace(pattern)
	if strings.HasPrefix(pattern, "css=") || strings.HasPrefix(pattern, "xpath=") {
		return t.findBySelector(ctx, pattern, limit)
	}
	err = t.Main().eachShown(ctx, func(ctx context.Context, f *Frame) error {
		handled := []string{}
		if pattern == "" {
			var err error
			if handled, err = f.clickHandlers(ctx); err != nil {
				return err
			}
		}
		var list struct {
			Parts []snapshotPart
			Total int
		}
		if err := f.Call(ctx, nil, "findList", &list, pattern, handled, max(0, limit-len(found))); err != nil {
			return err
		}
		for _, part := range list.Parts {
			found = append(found, part.found())
		}
		total += list.Total
		return nil
	})
	return found, total, err
}

func (t *Tab) findBySelector(ctx context.Context, selector string, limit int) ([]Found, int, error) {
	matches, err := t.Matches(ctx, selector)
	if err != nil {
		return nil, 0, err
	}
	var found []Found
	for _, frame := range t.Frames() {
		var elements []*Element
		for _, match := range matches[:min(len(matches), max(0, limit))] {
			if match.Element.Frame == frame {
				elements = append(elements, match.Element)
			}
		}
		if len(elements) == 0 {
			continue
		}
		var parts []snapshotPart
		if err := frame.Call(ctx, nil, "findDescribe", &parts, elements, false); err != nil {
			return nil, 0, err
		}
		for _, part := range parts {
			found = append(found, part.found())
		}
	}
	return found, len(matches), nil
}

// eachShown visits the frame and the visible frames inside it. An inner frame that fails or stalls is passed over.
func (f *Frame) eachShown(ctx context.Context, visit func(context.Context, *Frame) error) error {
	if err := visit(ctx, f); err != nil {
		return err
	}
	for _, child := range f.children() {
		inner, cancel := context.WithTimeout(ctx, frameViewLimit)
		var visible bool
		if owner, err := child.Owner(inner); err == nil && owner.Call(inner, nil, "isVisible", &visible) == nil && visible {
			_ = child.eachShown(inner, visit) // passed over, as documented
		}
		cancel()
	}
	return ctx.Err()
}

func (f *Frame) children() []*Frame {
	return slices.DeleteFunc(f.Tab().Frames(), func(other *Frame) bool { return other.Parent() != f })
}

// clickHandlers returns the refs of the frame's elements on which a script listens for clicks. Only the debugger can see those.
func (f *Frame) clickHandlers(ctx context.Context) ([]string, error) {
	var root string
	if err := f.Call(ctx, nil, "findRoot", &root); err != nil {
		return nil, err
	}
	object, err := f.objectID(ctx, f.Element(root))
	if err != nil {
		return nil, err
	}
	all := -1
	listeners, err := proto.DOMDebuggerGetEventListeners{ObjectID: object, Depth: &all, Pierce: true}.Call(f.client(ctx))
	if err != nil {
		return nil, err
	}
	var nodes []proto.DOMBackendNodeID
	for _, listener := range listeners.Listeners {
		switch listener.Type {
		case "click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup":
			nodes = append(nodes, listener.BackendNodeID)
		}
	}
	nodes = slices.Compact(nodes)
	refs := make([]string, min(len(nodes), maxHandlers))
	var adopters sync.WaitGroup
	for i := range refs {
		adopters.Go(func() {
			// It fails for a node that is gone or belongs to an inner frame.
			if element, err := f.adopt(ctx, nodes[i]); err == nil {
				refs[i] = element.Ref
			}
		})
	}
	adopters.Wait()
	return refs, ctx.Err()
}
