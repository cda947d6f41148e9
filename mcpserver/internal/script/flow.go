package script

import (
	"crypto/rand"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/script/sandbox"
)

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
		return "", misuse("the base must be an address such as http://localhost:3000")
	}
	return strings.TrimSuffix(address, "/"), nil
}

// A function is one that a script can call.
type function func(sandbox.Call) (sandbox.Value, error)

// flowFunctions returns those that a recorded script uses beside the tools.
func (m *machine) flowFunctions() map[string]function {
	return map[string]function{"base": ofText(m.setBase), "unique": ofText(m.unique), "env": ofText(m.env)}
}

func ofText(do func(string) (*string, error)) function {
	return func(c sandbox.Call) (value sandbox.Value, err error) {
		var text string
		if len(c.Args) != 1 || len(c.Named) > 0 || json.Unmarshal(c.Args[0], &text) != nil {
			return value, misuse(c.Function + " takes one string")
		}
		value.String, err = do(text)
		return value, err
	}
}

func (m *machine) setBase(address string) (none *string, err error) {
	m.ownBase, err = CheckBase(address)
	if m.test != nil && m.test.Base != "" {
		return none, nil
	}
	m.base = m.ownBase
	return none, err
}

func (m *machine) unique(value string) (*string, error) {
	at := strings.IndexByte(value+"@", '@')
	return new(value[:at] + m.suffix + value[at:]), nil
}

func (m *machine) env(name string) (*string, error) {
	if m.test == nil {
		return nil, misuse("env works only under readback test")
	}
	value, err := m.test.Env(name)
	return &value, err
}
