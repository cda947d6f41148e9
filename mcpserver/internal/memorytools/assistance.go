package memorytools

import (
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory"
)

// Assistance is what memory did for a fill.
type Assistance struct {
	Filled      []Origin `json:"filled,omitempty"`
	Suggestions []Origin `json:"suggestions,omitempty"`
	// Others are the fields that were left because they are about someone else.
	Others   []string         `json:"others,omitempty"`
	Episodes []memory.Episode `json:"episodes,omitempty"`
	// Degraded is why memory could not be used.
	Degraded string `json:"degraded,omitempty"`
}

// An Origin says which fact goes in a field, and on what basis.
type Origin struct {
	Field string `json:"field"`
	Fact  string `json:"fact"`
	Value string `json:"value"`
	Basis string `json:"basis"`
	Doubt string `json:"doubt,omitempty"`

	identity string
}

// Failed reports whether memory could not be used. It is safe on nil.
func (a *Assistance) Failed() bool { return a != nil && a.Degraded != "" }

// Render is safe on nil.
func (a *Assistance) Render(text *tool.Text) {
	if a == nil {
		return
	}
	for i, o := range a.Filled {
		if i == 0 {
			text.Line("From memory:")
		}
		text.Line("- %s = %s (fact %s, by %s)", o.Field, tool.Clip(o.Value, 60), o.Fact, tool.Own(o.Basis))
	}
	for i, o := range a.Suggestions {
		if i == 0 {
			text.Line("Suggested, not filled:")
		}
		text.Line("- %s: %s (%s)", o.Field, "{{fact:"+o.Fact+"}}", tool.Own(o.Doubt))
	}
	if len(a.Others) > 0 {
		text.Line("Not filled, as they are about someone else: %s", a.Others)
	}
	warn(text, a.Episodes)
	if a.Degraded != "" {
		degraded(text, "it had no part in this", a.Degraded)
	}
}

func (a *Assistance) isEmpty() bool {
	return len(a.Filled)+len(a.Suggestions)+len(a.Others)+len(a.Episodes) == 0 && a.Degraded == ""
}
