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
		t.Skip(err) // the arguments were refused, so no script ran
	}
	text := tool.NewText(nil)
	result.Render(text)
	return text.Reply(toolName, func(string) string { return "r1" }), dispatcher
}

func TestTheLanguageKeepsItsMeaning(t *testing.T) {
	for source, want := range map[string]string{
		`1 + 2 * 3, 7 // 2, 7 % 4, 1 << 3, -2, 1.5 * 2, 6 / 4`:                      `(7, 3, 3, 8, -2, 3.0, 1.5)`,
		`1 < 2, "a" != "a", 2 not in [1], "b" in {"b": 1}, not 0, [] or 5`:          `(True, False, True, True, True, 5)`,
		"a = [1]\nb = a\na += [2]\nb":                                               `[1, 2]`,
		"q = [0, 1]\nd = {1: 5}\nd[q.pop()] += 2\nd, q":                             `({1: 7}, [0])`,
		"def f(a, b=1+1, *c, **d):\n  a[0] *= b\n  return a, c, d\nf([2], *[3, 4])": `([6], (4,), {})`,
		`[x * x for x in range(5) if x % 2][::-1], {k: v for k, v in [(1, 2)]}`:     `([9, 1], {1: 2})`,
		`"%s-%d" % ("a", 1), "{}{n}".format(1, n=2), ",".join("a b".split())`:       `("a-1", "12", "a,b")`,
		`sorted(["bb", "a"], key=len), max([1, 2], key=lambda x: -x), type(1)`:      `(["a", "bb"], 1, "int")`,
		"n = 0\nwhile n < 3:\n  n += 1\n(a, [b]) = n, [2]\na + b":                   `5`,
		"s = ''\nfor i in range(2000):\n  s += 'x' * 100\nlen(s)":                   `200000`,
		`click("e1").result["target"], click(target="e1").ok`:                       `("e1", True)`,
		`click("e1")`: `words of the page`,
	} {
		reply, _ := run(t.Context(), t, source)
		if reply.Outcome != tool.OutcomeOK || !strings.Contains(reply.Text, "\"true\">\n"+want+"\n</") {
			t.Errorf("%s\ngot %s\nwant %s", source, reply.Text, want)
		}
	}
}

func TestLimits(t *testing.T) {
	const (
		shared = "x = (1,)\nfor i in range(60):\n  x = (x, x)\n"
		big    = "s = 'x' * 1000000\n"
	)
	for _, source := range []string{
		`"x" * 1000000000`,
		`1000000000 * [0]`,
		"s = 'x'\nwhile True:\n  s += s",
		"s = ['x']\nwhile True:\n  s[0] *= 2",
		"a = [0]\nwhile True:\n  a.extend(a)",
		"a = []\na += range(1000000000)",
		"n = 3\nwhile True:\n  n = n * n",
		"n = 3\nwhile True:\n  n <<= 500",
		`int("9" * 1000000)`,
		`list(range(1000000000))`,
		`list(range(-9000000000000000000, 9000000000000000000, 4))`,
		`print(*range(1000000000))`,
		`max([range(1000000000)], key=list)`,
		big + `s.join(["a"] * 10000)`,
		big + `getattr(s, "replace")("x", s)`,
		big + `("{0}" * 10000).format(s)`,
		big + `("%(a)s" * 10000) % {"a": s}`,
		big + `str([s] * 10000)`,
		big + `s.split("x")`,
		big + `list(s.elems())`,
		big + `print(sep=s, *range(10000))`,
		big + `click([s] * 10000)`,
		big + `keep = [s + str(i) for i in range(10000)]`,
		"a = [0] * 200000\nkeep = [a[:] for i in range(10000)]",
		`keep = [{} for i in range(10000000)]`,
		shared + `str(x)`,
		shared + `{x: 1}`,
		shared + `x == x`,
		shared + `x in {}`,
		shared + `sorted([1, 2], key=lambda n: x)`,
		"a = []\na.append(a)\nstr(a)",
		"while True:\n  print('x' * 1000)",
		"while True:\n  pass",
		"while True:\n  click('e1')",
		strings.Repeat("x = 1\n", 6000),
	} {
		reply, dispatcher := run(t.Context(), t, source)
		if reply.Error == nil || reply.Error.Code != "script_limit" || strings.Contains(reply.Text, "out of time") || len(dispatcher.calls) > maxCalls {
			t.Errorf("%.80s\ngot %.300s", source, reply.Text)
		}
	}
}

func TestTimeRunsOut(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if reply, _ := run(ctx, t, "a = list(range(100000))\nwhile True:\n  sorted(a)"); !strings.Contains(reply.Text, "ran out of time") {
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

// FuzzScript checks that no script panics the rewriter or a guard, and that every ending is reported.
func FuzzScript(f *testing.F) {
	for _, seed := range []string{"a.b += 1", "(a), b[1:] = 1, 2", "def f(*, a): return\nf(a=1)", "[1][0] //= 0", "''.join()", "() += 1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if reply, _ := run(ctx, t, source); reply.Error == nil && !strings.Contains(reply.Text, "Script finished") {
			t.Errorf("got %s", reply.Text)
		}
	})
}
