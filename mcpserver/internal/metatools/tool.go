// Package metatools holds `tool`, which keeps the catalog small by reaching the
// tools that it does not list.
package metatools

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type request struct {
	Name string          `json:"name,omitempty" help:"The tool to describe or call."`
	Args json.RawMessage `json:"args,omitempty" desc:"JSON object" help:"The tool's arguments as a JSON object; {} if it takes none."`
}

// Tool returns `tool` for the given tools. Its description names those that are
// not listed; a nil list stands for all of them.
func Tool(tools []tool.Tool, listed []string) tool.Tool {
	description := "Describe a tool (name), or call it (name, args)"
	var unlisted []string
	for _, t := range tools {
		if listed != nil && !slices.Contains(listed, t.Name) {
			unlisted = append(unlisted, t.Name)
		}
	}
	if unlisted != nil {
		description += ": " + strings.Join(unlisted, " ")
	}
	return tool.Define(tool.Spec{
		Name: "tool", Group: tool.Meta, Description: description + ".",
		Help:       "With no name, lists every tool. With a name alone, gives that tool's arguments and examples. With args, calls it, whether the catalog lists it or not.",
		Positional: []string{"name", "args"},
		Examples:   []string{`{}`, `{"name":"crawl"}`, `{"name":"back","args":"{}"}`},
	}, func(ctx context.Context, call *tool.Call, r request) (tool.Result, error) {
		args := r.Args
		if string(args) == `""` {
			args = nil
		}
		if r.Name == "" && args != nil && !slices.Contains([]string{`{}`, `"{}"`}, string(args)) {
			return nil, tool.Errorf("bad_argument", "Give the tool's name too", "args came without a name")
		}
		if r.Name == "" || r.Name == "tool" && args == nil {
			return list(tools), nil
		}
		if named, err := tool.Find(tools, r.Name); err == nil && args == nil {
			return describe(named), nil
		}
		return call.Invoke(ctx, r.Name, args), nil
	})
}

type summary struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

type listing struct {
	Tools []summary `json:"tools"`
}

func list(tools []tool.Tool) listing {
	var l listing
	for _, t := range tools {
		l.Tools = append(l.Tools, summary{t.Name, t.Description})
	}
	return l
}

func (l listing) Render(text *tool.Text) {
	for _, t := range l.Tools {
		text.Line("%s: %s", tool.Own(t.Name), tool.Own(t.Description))
	}
}

type description struct {
	summary
	Help     string         `json:"help,omitempty"`
	Schema   map[string]any `json:"schema"`
	Examples []string       `json:"examples,omitempty"`

	params []tool.Param
}

func describe(t tool.Tool) description {
	return description{summary{t.Name, t.Description}, t.Help, t.Schema(false), t.Examples, t.Params()}
}

func (d description) Render(text *tool.Text) {
	text.Line("%s: %s", tool.Own(d.Name), tool.Own(strings.TrimSpace(d.Description+" "+d.Help)))
	for _, param := range d.params {
		text.Line("- %s (%s", tool.Own(param.Name), tool.Own(param.Shape()))
		if param.Required {
			text.Add(", required")
		}
		text.Add(")")
		if explanation := param.Explanation(); explanation != "" {
			text.Add(": %s", tool.Own(explanation))
		}
	}
	for _, example := range d.Examples {
		text.Line("Example args: %s", tool.Own(example))
	}
	if len(d.params) == 0 {
		text.Line("It takes no arguments: call it with args {}.")
	}
}
