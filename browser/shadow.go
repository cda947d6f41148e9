package browser

import (
	"context"
	"slices"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// openShadows hands the page script the closed shadow roots of the hosts that
// it suspects (see page/shadow.js).
func (f *Frame) openShadows(ctx context.Context, doc *document, suspects int) error {
	for range suspects {
		host, err := f.callCore(ctx, doc, js.ShadowNextSuspect(), false)
		if err != nil || host.ObjectID == "" {
			return err
		}
		roots, err := f.closedRoots(ctx, host.ObjectID)
		if err != nil {
			return err
		}
		for _, root := range roots {
			resolved, err := proto.DOMResolveNode{BackendNodeID: root, ExecutionContextID: doc.contextID}.Call(f.client(ctx))
			if err != nil {
				return err
			}
			if _, err := f.callCore(ctx, doc, js.DomLearnRoots(resolved.Object.ObjectID), true); err != nil {
				return err
			}
		}
	}
	return nil
}

// closedRoots returns the closed shadow roots at and below a host; none if it is no host.
func (f *Frame) closedRoots(ctx context.Context, host proto.RuntimeRemoteObjectID) (roots []proto.DOMBackendNodeID, err error) {
	depth := 0
	describe := proto.DOMDescribeNode{ObjectID: host, Depth: &depth, Pierce: true}
	got, err := describe.Call(f.client(ctx))
	if err != nil || len(got.Node.ShadowRoots) == 0 {
		return nil, err
	}
	depth = 60 // the protocol cannot encode much deeper nesting
	if got, err = describe.Call(f.client(ctx)); err != nil {
		return nil, err
	}
	var collect func(node *proto.DOMNode)
	collect = func(node *proto.DOMNode) {
		if node.ShadowRootType == proto.DOMShadowRootTypeClosed {
			roots = append(roots, node.BackendNodeID)
		}
		for _, below := range slices.Concat(node.ShadowRoots, node.Children) {
			collect(below)
		}
	}
	collect(got.Node)
	return roots, nil
}
