package script

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/readback-mcp/readback/mcpserver/internal/step"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// Call is a call that a script makes.
type Call struct {
	Tool string
	Args json.RawMessage
	Line int
	// Want is the verdict that it must get, if the script names one.
	Want tool.Verdict
	// Base is the address on which the script's paths are taken.
	Base string
}

// NewSuffix returns what unique adds to a value in one run. It has only letters, which any field takes.
func NewSuffix() string {
	return strings.ToLower(strings.Map(func(r rune) rune {
		if r < 'A' {
			return r - '2' + 'A'
		}
		return r
	}, rand.Text()[:6]))
}

// CheckBase returns a base without its last slash, or an error if it is no web address.
func CheckBase(address string) (string, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || !slices.Contains([]string{"http", "https"}, parsed.Scheme) {
		return "", errors.New("the base must be an address such as http://localhost:3000")
	}
	return strings.TrimSuffix(address, "/"), nil
}

// addFlowFunctions declares the functions that a recorded script uses.
func (m *machine) addFlowFunctions(globals starlark.StringDict) {
	define := func(name string, do func(string) (starlark.Value, error)) {
		globals[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			var text string
			if err := starlark.UnpackPositionalArgs(name, args, kwargs, 1, &text); err != nil {
				return nil, err
			}
			if err := m.memory.reserve(len(text)); err != nil {
				return nil, err
			}
			return do(text)
		})
	}
	define("base", func(address string) (_ starlark.Value, err error) {
		if m.test == nil || m.test.Base == "" {
			m.base, err = CheckBase(address)
		}
		return starlark.None, err
	})
	define("unique", func(value string) (starlark.Value, error) {
		at := strings.IndexByte(value+"@", '@')
		return starlark.String(value[:at] + m.suffix + value[at:]), nil
	})
	define("env", func(name string) (starlark.Value, error) {
		if m.test == nil {
			return nil, errors.New("env works only under readback test")
		}
		value, err := m.test.Env(name)
		return starlark.String(value), err
	})
}

// onBase completes an argument that is a path to open. For mock and wait_for, a url is a pattern.
func (m *machine) onBase(name string, key, value starlark.Value) starlark.Value {
	address, _ := starlark.AsString(value)
	pattern := name == "mock" || name == "wait_for"
	opens := key == starlark.String("open") || key == starlark.String("origin") || key == starlark.String("url") && !pattern
	if opens && strings.HasPrefix(address, "/") {
		return starlark.String(m.base + address)
	}
	return value
}

func cutWant(kwargs []starlark.Tuple) (tool.Verdict, []starlark.Tuple, error) {
	at := slices.IndexFunc(kwargs, func(pair starlark.Tuple) bool { return pair[0] == starlark.String("want") })
	if at < 0 {
		return "", kwargs, nil
	}
	want, _ := starlark.AsString(kwargs[at][1])
	if want == "" {
		return "", nil, errors.New(`want takes a verdict, such as "ACCEPTED"`)
	}
	return tool.Verdict(strings.ToUpper(want)), slices.Delete(slices.Clone(kwargs), at, at+1), nil
}

// unmet says how a reply falls short. With no want, it must be a success. The verdict on a write counts before that on
// its checks, and those must hold as well.
func unmet(want tool.Verdict, args json.RawMessage, answer tool.Reply) *Failure {
	var asked struct{ Submit, Button any }
	_ = json.Unmarshal(args, &asked) // the script has just encoded them
	submits := asked.Submit != nil || asked.Button != nil
	result, got := step.Read(answer.Result), answer.Verdict
	if result.Submit != nil && want != tool.Expected && want != tool.NotAsExpected {
		got = tool.Verdict(result.Submit.Verdict)
	}
	short := func(expected string) *Failure {
		return &Failure{Expected: expected, Happened: unfence.Replace(answer.Text)}
	}
	fine := answer.Outcome == tool.OutcomeOK || answer.Verdict == tool.NextStep || result.Aside && want == "" && !submits
	if want != "" && got != want {
		return short(string(want))
	}
	for _, finding := range result.Findings {
		if !finding.Holds && want != tool.NotAsExpected {
			return short(fmt.Sprintf("that %q holds", finding.Check))
		}
	}
	if !fine && (want == "" || want == tool.Accepted) {
		return short(cmp.Or(string(want), "success, as the call has no want="))
	}
	return nil
}
