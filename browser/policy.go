package browser

import (
	"context"
	"errors"
	"time"

	"github.com/go-rod/rod"
	rodcdp "github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/cdp"
)

// attachUnlessForbidden attaches to a page. Where a policy forbids that, Chrome tells only one who asks outright.
func attachUnlessForbidden(c proto.Client, id proto.TargetTargetID) (proto.TargetSessionID, error) {
	attached, err := proto.TargetAttachToTarget{TargetID: id, Flatten: true}.Call(c)
	if refusal, ok := errors.AsType[*rodcdp.Error](err); ok && refusal.Message == "Not allowed" {
		return "", &cdp.Error{
			Code: "policy", Cause: "the policy DeveloperToolsAvailability forbids controlling this browser's pages",
			Remedy: "Point --chrome-path at a browser that is not managed, or ask the administrator",
		}
	}
	if err != nil {
		return "", err
	}
	return attached.SessionID, nil
}

// awaitNewTab is awaitTab for a page that was just created, and that a policy may keep from ever being attached.
func (b *Browser) awaitNewTab(ctx context.Context, id proto.TargetTargetID) (*Tab, error) {
	var t *Tab
	if err := b.awaitFor(ctx, 2*time.Second, func() bool { t = b.tabOf(id); return t != nil }); t != nil || err != nil {
		return t, err
	}
	outside := client{ctx: ctx, session: b.bus.Session("", nil)}
	session, err := attachUnlessForbidden(outside, id)
	if err != nil {
		return nil, err
	}
	_ = proto.TargetDetachFromTarget{SessionID: session}.Call(outside) // it was only slow
	return b.awaitTab(ctx, id)
}

// Visit loads an address once in the profile's own context, in a page that it closes again. It returns Chrome's
// reason if the address did not load.
func Visit(ctx context.Context, rb *rod.Browser, address string) (failure string, err error) {
	bus := cdp.Listen(rb)
	defer bus.Close()
	root := client{ctx: ctx, session: bus.Session("", nil)}
	created, err := proto.TargetCreateTarget{URL: "about:blank", NewWindow: true, Background: true}.Call(root)
	if err != nil {
		return "", err
	}
	session, err := attachUnlessForbidden(root, created.TargetID)
	if err != nil {
		return "", err
	}
	page := bus.Session(session, nil)
	loaded, err := proto.PageNavigate{URL: address}.Call(client{ctx: ctx, session: page})
	if err != nil {
		return "", err
	}
	if _, err := (proto.TargetCloseTarget{TargetID: created.TargetID}).Call(root); err != nil {
		return "", err
	}
	// A Browser that is made next must not find it among the profile's tabs.
	select {
	case <-page.Done():
		return loaded.ErrorText, nil
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}
