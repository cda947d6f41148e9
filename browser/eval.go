package browser

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/console"
	"github.com/readback-mcp/readback/browser/internal/monitor"
)

// toJSON makes JSON of any value: a function is called, a promise awaited, an
// element given as its HTML, and a cycle cut.
const toJSON = `async function () {
  "use strict";
  const value = await (typeof this === "function" ? this() : this);
  const path = [];
  return JSON.stringify(value, function (_, v) {
    if (typeof v === "bigint" || typeof v === "symbol" || typeof v === "function" || v instanceof Error) return String(v);
    if (typeof v === "number" && !Number.isFinite(v)) return String(v);
    if (typeof v !== "object" || v === null) return v;
    if (v instanceof Node) return v.outerHTML ?? v.textContent;
    if (v === window) return "[window]";
    path.length = path.findIndex((entry) => entry.as === this) + 1;
    if (path.some((entry) => entry.was === v)) return "[circular]";
    const as = v instanceof Map ? Object.fromEntries(v) : Symbol.iterator in v ? [...v] : v;
    path.push({ was: v, as });
    return as;
  });
}`

// Eval runs JavaScript in the page's own world, as the console would, and
// returns the last value as JSON; nil for undefined. Top-level await works, and
// a function is called. See [Secrecy] and [Keyboard.SecretOf] for when it is refused.
func (t *Tab) Eval(ctx context.Context, expression string) (json.RawMessage, error) {
	if err := t.admitEval(ctx); err != nil {
		return nil, err
	}
	group := "eval " + strconv.FormatInt(t.browser.counters.serial.Add(1), 10)
	t.browser.update(func() { t.main.doc.evaluated, t.main.doc.touched, t.inputAt = true, true, time.Now() })
	defer monitor.Background(func(ctx context.Context) {
		_ = proto.RuntimeReleaseObjectGroup{ObjectGroup: group}.Call(client{ctx: ctx, session: t.session})
	})
	value, err := t.main.eval(ctx, proto.RuntimeEvaluate{Expression: expression, ObjectGroup: group, ReplMode: true, AwaitPromise: true})
	if documentGone(err) {
		return nil, ErrNavigated
	}
	return value, err
}

func (f *Frame) eval(ctx context.Context, evaluate proto.RuntimeEvaluate) (json.RawMessage, error) {
	got, err := evaluate.Call(f.client(ctx))
	if err != nil {
		return nil, err
	}
	switch result := got.Result; {
	case got.ExceptionDetails != nil:
		return nil, &ScriptError{Message: console.ExceptionText(got.ExceptionDetails)}
	case result.Type == proto.RuntimeRemoteObjectTypeUndefined:
		return nil, nil
	case result.UnserializableValue != "" || result.Type == proto.RuntimeRemoteObjectTypeSymbol:
		return json.Marshal(result.Description)
	case result.ObjectID == "":
		return json.RawMessage(result.Value.JSON("", "")), nil
	}
	encoded, err := f.callFunction(ctx, functionCall{This: got.Result.ObjectID, Function: toJSON, Await: true, ByValue: true})
	if err != nil || encoded.text() == "" {
		return nil, err
	}
	if !json.Valid([]byte(encoded.text())) {
		return nil, &ScriptError{Message: "the page's JSON.stringify does not give JSON"}
	}
	return json.RawMessage(encoded.text()), nil
}
