package mcpserver

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// toolSets says what tools/list shows beside `tool`. Nil stands for everything.
var toolSets = map[string][]string{
	"auto": {
		"navigate", "snapshot", "click", "type", "press", "look", "tabs", "diagnostics",
		"read", "cite", "evidence", "search", "form_fill", "form_submit",
	},
	"lean": {},
	"core": {
		"navigate", "snapshot", "click", "type", "press", "look", "tabs", "diagnostics",
		"find", "back", "scroll", "wait_for", "screenshot", "dialog", "eval", "recover",
	},
	"research": {"read", "cite", "evidence", "search", "open_many", "crawl", "extract", "links", "recover"},
	"forms":    {"navigate", "snapshot", "click", "form_inspect", "form_fill", "form_submit", "fill_field", "login", "task"},
	"all":      nil,
}

func checkToolSet(name string) error {
	if _, ok := toolSets[name]; !ok {
		return fmt.Errorf("there is no tool set %q: give --tools one of %s", name, strings.Join(slices.Sorted(maps.Keys(toolSets)), ", "))
	}
	return nil
}

func listed(set string, t tool.Tool) bool {
	return toolSets[set] == nil || t.Group == tool.Meta || slices.Contains(toolSets[set], t.Name)
}

// ToolInfo describes a tool to a front door that builds its own interface.
type ToolInfo struct {
	Name, Group string
	// Description is one sentence, and Help the rest.
	Description, Help string
	Args              []ArgInfo
	// Positional names the arguments that read naturally without their names.
	Positional []string
	// Examples are arguments in JSON.
	Examples []string
}

// ArgInfo describes one argument of a tool.
type ArgInfo struct {
	Name string
	// Type is a JSON Schema type, or "json" for an argument that takes any JSON.
	Type string
	// ItemFields names the fields of an array's items, if those are objects.
	ItemFields []string
	Help       string
	Required   bool
	Enum       []string
}

// Tools describes every tool.
func Tools() []ToolInfo {
	var infos []ToolInfo
	for _, t := range declared() {
		info := ToolInfo{
			Name: t.Name, Group: string(t.Group), Description: t.Description, Help: t.Help,
			Positional: t.Positional, Examples: t.Examples,
		}
		for _, param := range t.Params() {
			arg := ArgInfo{Name: param.Name, Type: typeName(param), Help: param.Explanation(), Required: param.Required, Enum: param.Enum}
			if param.Item != nil {
				for _, field := range param.Item.Fields {
					arg.ItemFields = append(arg.ItemFields, field.Name)
				}
			}
			info.Args = append(info.Args, arg)
		}
		infos = append(infos, info)
	}
	return infos
}

func typeName(param tool.Param) string {
	if param.Free {
		return "json"
	}
	return string(param.Type)
}

// declared returns the tools of a session that is never used.
func declared() []tool.Tool {
	host, err := New(Config{})
	if err != nil {
		panic(err) // the zero Config is valid
	}
	return host.declared()
}

func (h *Host) declared() []tool.Tool {
	session := h.NewSession()
	defer session.Close()
	return session.dispatcher.Tools
}
