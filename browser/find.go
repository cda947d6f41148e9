package browser

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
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

// Findings are the first elements that match, and how many do.
type Findings struct {
	Elements []Found
	Total    int
	// UnreadFrames counts the frames that failed or stalled, and may hold more.
	UnreadFrames int
}

func (r *Findings) add(parts []snapshotPart) {
	for _, part := range parts {
		r.Elements = append(r.Elements, part.found())
	}
}

// Find lists up to limit elements of all frames. A pattern is css=…, xpath=…, or words that an element's text, name or
// label holds. With no pattern, Find lists everything visible that takes clicks, including plain elements to which a
// script added a handler.
func (t *Tab) Find(ctx context.Context, pattern string, limit int) (Findings, error) {
	var findings Findings
	var err error
	if pattern = strings.TrimSpace(pattern); strings.HasPrefix(pattern, "css=") || strings.HasPrefix(pattern, "xpath=") {
		err = findings.bySelector(ctx, t, pattern, max(0, limit))
	} else {
		err = findings.byWords(ctx, t.Main(), pattern, limit)
	}
	return findings, err
}

func (r *Findings) bySelector(ctx context.Context, t *Tab, selector string, limit int) error {
	q, err := parseTarget(selector)
	if err != nil {
		return err
	}
	found, err := t.match(ctx, q, limit)
	if err != nil {
		return err
	}
	r.Total = found.total
	for _, frame := range t.Frames() {
		var elements []*Element
		for _, match := range found.matches {
			if match.Element.Frame == frame {
				elements = append(elements, match.Element)
			}
		}
		if len(elements) == 0 {
			continue
		}
		var parts []snapshotPart
		if err := frame.Call(ctx, js.FindDescribe(elements, false), &parts); err != nil {
			return err
		}
		r.add(parts)
	}
	return nil
}

// byWords searches a frame and the visible frames inside it.
func (r *Findings) byWords(ctx context.Context, f *Frame, words string, limit int) error {
	handled := []string{}
	if words == "" {
		var err error
		if handled, err = f.clickHandlers(ctx); err != nil {
			return err
		}
	}
	if err := f.veil(ctx, query{}); err != nil {
		return err
	}
	var list struct {
		Parts []snapshotPart
		Total int
	}
	if err := f.Call(ctx, js.FindList(words, handled, max(0, limit-len(r.Elements))), &list); err != nil {
		return err
	}
	r.add(list.Parts)
	r.Total += list.Total
	for _, child := range f.children() {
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

func (f *Frame) children() []*Frame {
	return slices.DeleteFunc(f.Tab().Frames(), func(other *Frame) bool { return other.Parent() != f })
}

// clickHandlers returns the refs of the frame's elements on which a script listens for clicks. Only the debugger can see those.
func (f *Frame) clickHandlers(ctx context.Context) ([]string, error) {
	var root string
	if err := f.Call(ctx, js.FindRoot(), &root); err != nil {
		return nil, err
	}
	object, err := f.objectID(ctx, f.Element(root))
	if err != nil {
		return nil, err
	}
	// Asked through the isolated world's handle, the debugger now and then crashes the page.
	node, err := proto.DOMDescribeNode{ObjectID: object}.Call(f.client(ctx))
	if err != nil {
		return nil, err
	}
	own, err := proto.DOMResolveNode{BackendNodeID: node.Node.BackendNodeID}.Call(f.client(ctx))
	if err != nil {
		return nil, err
	}
	all := -1
	listeners, err := proto.DOMDebuggerGetEventListeners{ObjectID: own.Object.ObjectID, Depth: &all, Pierce: true}.Call(f.client(ctx))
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
