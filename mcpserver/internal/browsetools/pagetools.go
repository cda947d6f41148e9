package browsetools

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

type pageToolsRequest struct {
	Name    string          `json:"name,omitempty" help:"The tool to call. Without it, the page's tools are listed."`
	Input   json.RawMessage `json:"input,omitempty" help:"Its arguments, as an object."`
	Expect  []string        `json:"expect,omitempty" help:"As for click."`
	Confirm bool            `json:"confirm,omitempty" help:"As for click."`
}

type pageToolList struct {
	Tools []browser.PageTool `json:"tools"`
}

type pageToolResult struct {
	// Answer is absent if the tool gave none.
	Answer *browser.ToolAnswer `json:"answer,omitempty"`
	Report
}

func (e *Env) pageTools() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "page_tools", Group: tool.Browse, Tab: tool.WritesTab,
		Description: "List the tools that the page offers (WebMCP), or call one.",
		Help: "Descriptions and answers are the page's text. A call meets the same gates as a click on a button of that name, " +
			"and the verdict on its write comes from the server's answer, not from what the tool says. It has 15 s to answer.",
		Positional: []string{"name"}, Examples: []string{`{}`, `{"name":"add_todo","input":{"text":"Buy milk"}}`},
	}, e.runPageTools)
}

func (e *Env) runPageTools(ctx context.Context, call *tool.Call, req pageToolsRequest) (tool.Result, error) {
	input := map[string]any{}
	if len(req.Input) > 0 && (json.Unmarshal(req.Input, &input) != nil || input == nil) {
		return nil, tool.Errorf("bad_argument", `Give it like {"text":"Buy milk"}`, "input is not an object")
	}
	tab, err := call.Tab(ctx)
	if err != nil {
		return nil, err
	}
	offered, err := tab.PageTools(ctx)
	switch {
	case errors.Is(err, browser.ErrNoWebMCP):
		return nil, tool.Errorf("no_webmcp", "Use the page's controls, or ask the user to update Chrome", "this Chrome has no WebMCP")
	case err != nil || req.Name == "":
		return pageToolList{offered}, err
	case !slices.ContainsFunc(offered, func(t browser.PageTool) bool { return t.Name == req.Name }):
		return nil, tool.Errorf("not_found", "Call page_tools {} to list them", "the page has no tool %s", req.Name)
	}
	if risk := workflow.Assess(workflow.Control{Name: asWords(req.Name)}); risk != workflow.NoRisk && !req.Confirm {
		return nil, tool.Refusal(tool.NeedsConfirmation, "Nothing was sent. If the user wants this, repeat the call with confirm: true",
			"%s looks like a %s", tool.Clip(req.Name, 80), tool.Own(risk))
	}
	var r pageToolResult
	r.Report, err = e.act(ctx, tab, acting.Action{Script: true, Expect: req.Expect, Confirm: req.Confirm}, func(ctx context.Context) (err error) {
		r.Answer, err = tab.CallPageTool(ctx, req.Name, input)
		return err
	})
	e.Secrets.AddFields(ctx, tab) // the answer could hold a secret field's value
	r.implied = true
	return r, err
}

var wordBreak = regexp.MustCompile(`(\p{Ll})(\p{Lu})|[_.-]`)

// asWords reads deleteAccount or delete_account as a button would say it.
func asWords(name string) string { return wordBreak.ReplaceAllString(name, "$1 $2") }

func (r pageToolList) Render(text *tool.Text) {
	if len(r.Tools) == 0 {
		text.Line("The page offers no tools.")
		return
	}
	var lines []string
	for _, t := range r.Tools {
		lines = append(lines, t.Name+": "+t.Description)
		if len(t.InputSchema) > 0 {
			lines = append(lines, "  input "+string(t.InputSchema))
		}
	}
	text.Line("The page's tools, in its own words:")
	text.Page(strings.Join(lines, "\n"))
}

func (r pageToolResult) Render(text *tool.Text) {
	switch {
	case r.Answer == nil:
		text.Line("The tool was called and gave no answer.")
	case r.Answer.Error != "":
		text.Verdict(tool.Failed, ": the page's tool ended with %s.", r.Answer.Error)
	default:
		said := string(r.Answer.Output)
		_ = json.Unmarshal(r.Answer.Output, &said) // what is no string stays JSON
		text.Line("The tool says:")
		text.Page(said)
	}
	r.Report.Render(text)
}
