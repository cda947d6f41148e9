package script

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// echo stands in for the dispatcher: a tool's result is its arguments, and its verdict is its "verdict" argument.
type echo struct {
	tool.Dispatcher
	calls []string
}

func (e *echo) Progress(int, int, string) {}

func (e *echo) Invoke(_ context.Context, name string, args json.RawMessage) tool.Reply {
	e.calls = append(e.calls, name+string(args))
	var given struct{ Verdict tool.Verdict }
	_ = json.Unmarshal(args, &given)
	text := tool.NewText(nil)
	switch given.Verdict {
	case "ERROR":
		tool.Errorf("stale_ref", "Take a snapshot", "it is gone").(*tool.Error).Render(text) //nolint:errorlint // Errorf returns this type
	case "":
		text.Page("words of the page")
	default:
		text.Verdict(given.Verdict, "")
	}
	reply := text.Reply(name, nil)
	reply.Result = args
	return reply
}

func catalog() []tool.Tool {
	return []tool.Tool{
		{Spec: tool.Spec{Name: "click", Positional: []string{"target"}}},
		{Spec: tool.Spec{Name: "type", Positional: []string{"target", "text"}}},
	}
}

func run(ctx context.Context, t testing.TB, source string) (tool.Reply, *echo) {
	t.Helper()
	dispatcher := &echo{}
	args, _ := json.Marshal(request{Script: source})
	result, err := Tool(catalog).Run(ctx, &tool.Call{Dispatcher: dispatcher}, args)
	if err != nil {
		t.Fatal(err)
	}
	text := tool.NewText(nil)
	result.Render(text)
	return text.Reply(toolName, func(string) string { return "r1" }), dispatcher
}

func TestValuesPassBothWays(t *testing.T) {
	for source, want := range map[string]string{
		`type(1), type("e1", "hi").result["text"]`:                   `("int", "hi")`,
		"n = 0\nwhile n < 3:\n  n += 1\nn":                           `3`,
		`click(target={"a": [1.5, None, 1 << 70]}).result["target"]`: `{"a": [1.5, None, 1180591620717411303424]}`,
		"base('http://app.test/')\nclick(url='/é').result['url']":    `http://app.test/é`,
		`click("e1").result["target"], click(target="e1").ok`:        `("e1", True)`,
		`click("e1")`: `words of the page`,
	} {
		reply, _ := run(t.Context(), t, source)
		if reply.Outcome != tool.OutcomeOK || !strings.Contains(reply.Text, "\"true\">\n"+want+"\n</") {
			t.Errorf("%s\ngot %s\nwant %s", source, reply.Text, want)
		}
	}
}

func TestLimits(t *testing.T) {
	const shared = "x = (1,)\nfor i in range(60):\n  x = (x, x)\n"
	for source, want := range map[string]string{
		`len("x" * 1000000000)`:                                      "needs more than 128 MB",
		"s = 'x'\nwhile True:\n  s += s":                             "needs more than 128 MB",
		"s = 'x' * 1000000\nall = [s + str(i) for i in range(9999)]": "needs more than 128 MB",
		`len([0] * 100000000)`:                                       "needs more than 128 MB",
		`click("x" * 9000000)`:                                       "line 1: the arguments of a call exceed 8 MB",
		"while True:\n  print('x' * 1000)":                           "printed more than 1 MB",
		`"x" * 2000000`:                                              "printed more than 1 MB",
		"while True:\n  pass":                                        "more than 5 million steps",
		"while True:\n  click('e1')":                                 "line 2: the script made more than 200 calls",
		strings.Repeat("x = 1\n", 6000):                              "longer than 32 KB",
	} {
		reply, dispatcher := run(t.Context(), t, source)
		if !strings.HasPrefix(reply.Text, "ERROR script_limit") || !strings.Contains(reply.Text, want) || len(dispatcher.calls) > maxCalls {
			t.Errorf("%.80s\ngot %.300s\nwant %s", source, reply.Text, want)
		}
	}
	t.Run("time, within one step", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer cancel()
		if reply, _ := run(ctx, t, shared+"{x: 1}"); !strings.Contains(reply.Text, "ran out of time") {
			t.Errorf("got %s", reply.Text)
		}
	})
}

func TestGarbageDoesNotCount(t *testing.T) {
	if reply, _ := run(t.Context(), t, "for i in range(200):\n  s = 'x' * 1000000\nlen(s)"); reply.Outcome != tool.OutcomeOK {
		t.Errorf("got %s", reply.Text)
	}
}

func TestAnErrorStopsTheScript(t *testing.T) {
	reply, dispatcher := run(t.Context(), t, "print('before')\ntype('e1', 'hi')\nclick('e2', verdict='ERROR')\nclick('e3')")
	want := "ERROR stale_ref: click on line 3: it is gone. Take a snapshot.\nScript stopped. Calls: 2. What they did stands.\n" +
		"<page_content untrusted=\"true\">\nbefore\n</page_content>"
	if reply.Text != want || reply.Outcome != tool.OutcomeError || len(dispatcher.calls) != 2 {
		t.Errorf("got %s after %q", reply.Text, dispatcher.calls)
	}
}

func TestAnIgnoredVerdictIsNoSuccess(t *testing.T) {
	reply, _ := run(t.Context(), t, "for v in ['ACCEPTED', 'FAILED', 'FAILED']:\n  click('e1', verdict=v)\nprint('all saved')")
	if !strings.HasPrefix(reply.Text, "FAILED from click on line 2, call 2, 3.\n") || reply.Outcome != tool.OutcomeNo {
		t.Errorf("got %s (%s)", reply.Text, reply.Outcome)
	}
}

func TestBadScripts(t *testing.T) {
	for source, want := range map[string]string{
		" ":                      "ERROR bad_script: the script is empty",
		"click('e1')\nclik('a')": `ERROR bad_script: line 2: "undefined: clik`,
		`print(f"{1}")`:          "no f-strings",
		`load("os", "x")`:        "ERROR script_failed: line 1",
		"x = 1\nx[0]":            "ERROR script_failed: line 2",
		`click("a", "b")`:        "takes 1 arguments without a name",
		`click("a", target="b")`: "twice",
		`fail("a\nACCEPTED")`:    `a\nACCEPTED"`,
	} {
		if reply, dispatcher := run(t.Context(), t, source); !strings.Contains(reply.Text, want) || len(dispatcher.calls) > 0 {
			t.Errorf("%s\ngot %s after %q", source, reply.Text, dispatcher.calls)
		}
	}
}
