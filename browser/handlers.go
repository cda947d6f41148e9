package browser

import (
	"context"
	"slices"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// maxHandlers bounds the elements of one frame that the debugger is asked about. The hook in the page knows the rest.
const maxHandlers = 1000

// ClickHandlers returns the refs of the frame's elements on which a script listens for clicks. Only the debugger can see those.
func (f *Frame) ClickHandlers(ctx context.Context) ([]string, error) {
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
