package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/page"
)

// Element is an element of a frame, known by its ref.
type Element struct {
	Frame *Frame
	Ref   string

	patience time.Duration
	given    bool // by its ref, which means the record that the caller saw
}

// Element returns the element that a page script of this frame named with refOf.
func (f *Frame) Element(ref string) *Element { return &Element{Frame: f, Ref: ref} }

// MarshalJSON encodes the element as an argument of [Frame.Call].
func (e *Element) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]string{"$element": e.Ref})
}

// Call is [Frame.Call] with the element as the first argument.
func (e *Element) Call(ctx context.Context, call page.ElementCall, result any) error {
	if err := e.check(); err != nil {
		return err
	}
	return e.Frame.Call(ctx, page.Call(call).On(e), result)
}

// check fails if the element's document has gone.
func (e *Element) check() error {
	if e.Frame.document().has(e.Ref) {
		return nil
	}
	if err := e.Frame.tab.Err(); err != nil {
		return err
	}
	return &StaleRefError{Ref: e.Ref}
}

// checkRecord fails if the caller gave the element by a ref, and its row has since come to show another record.
func (e *Element) checkRecord(ctx context.Context) error {
	if !e.given {
		return nil
	}
	var holds bool
	if err := e.Call(ctx, js.RecordHolds(e.Ref), &holds); err != nil || holds {
		return err
	}
	return &StaleRefError{Ref: e.Ref, Rewritten: true}
}

// Description names an element for a reader. Name and Within are the page's text.
type Description struct {
	Ref    string `json:"ref"`
	Role   string `json:"role"`
	Name   string `json:"name,omitempty"`
	Within string `json:"within,omitempty"` // text around it, given when several matched
}

func (d Description) String() string {
	if d.Name == "" {
		return fmt.Sprintf("%s [%s]", d.Role, d.Ref)
	}
	return fmt.Sprintf("%s %q [%s]", d.Role, d.Name, d.Ref)
}

// Describe returns the element's role and name.
func (e *Element) Describe(ctx context.Context) (d Description, err error) {
	err = e.Call(ctx, js.Describe(), &d)
	return d, err
}

// objectID returns the protocol's handle for an element, even one that is not in the document.
func (f *Frame) objectID(ctx context.Context, el *Element) (id proto.RuntimeRemoteObjectID, err error) {
	err = f.inWorld(ctx, nil, func(doc *document) error {
		object, err := f.callCore(ctx, doc, js.RuntimeHandle(doc.header(0), el.Ref), false)
		id = object.ObjectID
		return err
	})
	if err == nil && id == "" {
		err = &StaleRefError{Ref: el.Ref}
	}
	return id, err
}

// adopt gives a ref to an element that the protocol named.
func (f *Frame) adopt(ctx context.Context, node proto.DOMBackendNodeID) (el *Element, err error) {
	err = f.inWorld(ctx, nil, func(doc *document) error {
		resolved, err := proto.DOMResolveNode{BackendNodeID: node, ExecutionContextID: doc.contextID}.Call(f.client(ctx))
		if err != nil {
			return err
		}
		ref, err := f.callCore(ctx, doc, js.RuntimeAdopt(doc.header(0), resolved.Object.ObjectID), true)
		if err == nil {
			el = f.Element(doc.numberRefs(ref.text()))
		}
		return err
	})
	return el, err
}

// Focus gives the element the keyboard focus.
func (e *Element) Focus(ctx context.Context) error {
	_, err := e.ready(ctx, js.InputFocus())
	return err
}

// Value is the content of a text field.
type Value struct {
	Text   string
	Secret bool // a password, card number or one-time code
	Rich   bool // an editable region, whose white space follows its markup
}

// Value reads a text field.
func (e *Element) Value(ctx context.Context) (v Value, err error) {
	err = e.Call(ctx, js.InputValue(), &v)
	return v, err
}

// Within returns the element with another patience: how long its actions wait for it to become actionable.
// At 0 they wait up to 5 s, but only 0.4 s once nothing is under way in the page.
func (e *Element) Within(patience time.Duration) *Element {
	other := *e
	other.patience = patience
	return &other
}
