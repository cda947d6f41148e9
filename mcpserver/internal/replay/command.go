package replay

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/readback-mcp/readback/mcpserver/internal/script"
	"github.com/readback-mcp/readback/workflow"
)

// A command is a call whose arguments can be changed.
type command struct {
	script.Call
	args map[string]json.RawMessage
}

func argument[T any](c command, name string) (value T) {
	_ = json.Unmarshal(c.args[name], &value) // zero for any other type
	return value
}

func (c command) text(name string) string { return argument[string](c, name) }

// submits reports whether a fill is asked to send its form.
func (c command) submits() bool { return argument[bool](c, "submit") || c.text("button") != "" }

// reloads reports whether one of the command's checks loads the page again.
func (c command) reloads() bool {
	sources := argument[[]string](c, "expect")
	if lone := c.text("expect"); lone != "" {
		sources = []string{lone}
	}
	checks, _ := workflow.ParseChecks(sources) // the tool reports one that is wrong
	return slices.ContainsFunc(checks, func(check workflow.Check) bool { return check.Reload })
}

func (c command) without(names ...string) command {
	c.args = maps.Clone(c.args)
	for _, name := range names {
		delete(c.args, name)
	}
	return c
}

// as returns a call of another tool with some of the arguments.
func (c command) as(name string, names ...string) command {
	c.Tool, c.Want, c.args = name, "", maps.Clone(c.args)
	maps.DeleteFunc(c.args, func(key string, _ json.RawMessage) bool { return key != "tab" && !slices.Contains(names, key) })
	return c
}

// confirmed lifts the duplicate guard, which takes a write whose connection was dropped for one that may have arrived.
func (c command) confirmed() command {
	if c = c.without(); c.Tool != "fill_field" {
		c.args["confirm"] = json.RawMessage("true")
	}
	return c
}
