package browser

import (
	"context"
	"encoding/json"
	"strconv"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/browser/internal/console"
	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/page"
)

// Call runs a function of a page script in the frame, awaits it, and decodes
// what it returns into result, which may be nil.
func (f *Frame) Call(ctx context.Context, call page.Call, result any) error {
	return f.call(ctx, call, false, result)
}

// pageReply is the answer of runtimeCall in page/runtime.js. Unless it has a
// Value or nothing at all, the function has not run.
type pageReply struct {
	Value    json.RawMessage
	Stale    string // the ref of an argument that is gone
	Suspects int    // elements that may have a closed shadow root
}

// call is Call. With flush, it returns only when the events that came before its end have been handled.
func (f *Frame) call(ctx context.Context, call page.Call, flush bool, result any) error {
	b := f.tab.browser
	args, err := json.Marshal(append([]any{}, call.Args...))
	if err != nil {
		return err
	}
	var mark int64
	if flush {
		mark = b.counters.serial.Add(1)
		defer b.update(func() { delete(f.tab.marks, strconv.FormatInt(mark, 10)) })
	}
	var reply pageReply
	err = f.inWorld(ctx, call.Script, func(doc *document) error {
		for {
			header := doc.header(mark)
			object, err := f.callCore(ctx, doc, js.RuntimeCall(header, call.Script.Name(), call.Name, string(args)), true)
			if err != nil {
				return err
			}
			doc.delivered(header)
			reply = pageReply{}
			if err := json.Unmarshal([]byte(doc.numberRefs(object.text())), &reply); err != nil || reply.Suspects == 0 {
				return err
			}
			if err := f.openShadows(ctx, doc, reply.Suspects); err != nil {
				return err
			}
		}
	})
	switch {
	case err != nil:
		return err
	case reply.Stale != "":
		return &StaleRefError{Ref: reply.Stale}
	case flush:
		if err := b.awaitFor(ctx, time.Second, func() bool { return f.tab.marks[strconv.FormatInt(mark, 10)] }); err != nil {
			return err
		}
	}
	if result == nil || reply.Value == nil {
		return nil
	}
	return json.Unmarshal(reply.Value, result)
}

func (t *Tab) onMark(e *proto.RuntimeBindingCalled) {
	if e.Payload == "working" { // runtimeStep in page/runtime.js
		t.ownWork++
		return
	}
	if len(t.marks) > bound.Entries {
		clear(t.marks) // left by calls that were given up
	}
	t.marks[e.Payload] = true
}

// inWorld runs use with the frame's document once the script is installed in it.
// If the document turns out to be gone before anything ran, the next one is used.
func (f *Frame) inWorld(ctx context.Context, script *page.Script, use func(*document) error) error {
	b := f.tab.browser
	if err := f.tab.prepare(ctx); err != nil {
		return err
	}
	for attempt := 0; ; attempt++ {
		if locked(b, func() bool { return f.removed }) {
			return ErrNavigated
		}
		doc := f.document()
		err := f.install(ctx, doc, script)
		retry := documentGone(err)
		if err == nil {
			err = use(doc)
			retry = neverStarted(err)
		}
		if !documentGone(err) {
			return err
		}
		// The event that tells of the new document can come after the error.
		if err := b.awaitFor(ctx, time.Second, func() bool { return f.doc != doc || f.tab.life.Err() != nil }); err != nil {
			return err
		}
		if f.tab.life.Err() != nil {
			return context.Cause(f.tab.life)
		}
		b.update(func() {
			if f.doc == doc {
				f.doc = b.newDocument()
			}
		})
		if !retry || attempt == 2 {
			return ErrNavigated
		}
	}
}

// remote is the result of a function: a value or a handle.
type remote struct {
	Value    json.RawMessage
	ObjectID proto.RuntimeRemoteObjectID
}

func (r remote) text() (s string) {
	_ = json.Unmarshal(r.Value, &s) // anything but a string reads as empty
	return s
}

// functionCall is Runtime.callFunctionOn, whose arguments rod would encode twice.
type functionCall struct {
	This      proto.RuntimeRemoteObjectID `json:"objectId"`
	Function  string                      `json:"functionDeclaration"`
	Arguments []map[string]any            `json:"arguments,omitempty"`
	Await     bool                        `json:"awaitPromise"`
	ByValue   bool                        `json:"returnByValue"`
}

// coreCall calls a function of the core script directly, so that handles can pass in and out.
func coreCall(doc *document, call page.Call, byValue bool) functionCall {
	c := functionCall{This: doc.core, Function: "function (name, ...args) { return this[name](...args) }", Await: true, ByValue: byValue}
	for _, arg := range call.On(call.Name).Args {
		if handle, ok := arg.(proto.RuntimeRemoteObjectID); ok {
			c.Arguments = append(c.Arguments, map[string]any{"objectId": handle})
		} else {
			c.Arguments = append(c.Arguments, map[string]any{"value": arg})
		}
	}
	return c
}

func (f *Frame) callCore(ctx context.Context, doc *document, call page.Call, byValue bool) (remote, error) {
	return f.callFunction(ctx, coreCall(doc, call, byValue))
}

func (f *Frame) callFunction(ctx context.Context, call functionCall) (remote, error) {
	raw, err := f.client(ctx).Call(ctx, "", "Runtime.callFunctionOn", call)
	if err != nil {
		return remote{}, err
	}
	var got struct {
		Result           remote
		ExceptionDetails *proto.RuntimeExceptionDetails
	}
	if err := json.Unmarshal(raw, &got); err != nil {
		return remote{}, err
	}
	if got.ExceptionDetails != nil {
		return remote{}, &ScriptError{Message: console.ExceptionText(got.ExceptionDetails)}
	}
	return got.Result, nil
}

// askFrames asks all frames at once. A subframe that is loading, or goes away
// or hangs meanwhile, gives the zero answer.
func askFrames[T any](ctx context.Context, t *Tab, ask func(context.Context, *Frame) (T, error)) ([]*Frame, []T, error) {
	if err := t.prepare(ctx); err != nil {
		return nil, nil, err
	}
	frames := t.Frames()
	answers, errs := make([]T, len(frames)), make([]error, len(frames))
	var asking sync.WaitGroup
	for i, f := range frames {
		if i > 0 && locked(t.browser, func() bool { return f.loading != nil }) {
			continue
		}
		asking.Go(func() { answers[i], errs[i] = ask(ctx, f) })
	}
	asking.Wait()
	for i, err := range errs {
		away := betweenPages(err) || fatal(err)
		if err != nil && (i == 0 || !away) {
			return frames, answers, err
		}
	}
	return frames, answers, nil
}
