package recording

import (
	"context"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type request struct {
	output.File
	Format string   `json:"format,omitempty" enum:"starlark,playwright" help:"The default is starlark, which readback test runs."`
	Since  int      `json:"since,omitempty" min:"1" help:"The first step to give. Each reply names the number of the next."`
	Unique []string `json:"unique,omitempty" help:"Values that were entered and must differ in each run, such as a new user's name."`
}

type result struct {
	Script string `json:"script"`
	File   string `json:"file,omitempty"`
	From   int    `json:"from"`
	To     int    `json:"to"`
	// Variables must be set for a run: they stand for secrets.
	Variables []string `json:"variables,omitempty"`
	// Warnings say where the test is weaker than the session was.
	Warnings []string `json:"warnings,omitempty"`
}

// Tool declares record.
func (r *Recorder) Tool() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "record", Group: tool.Workflow, Local: true,
		Description: "Give what was done so far as a test, for readback test or Playwright.",
		Help: "Each write asserts the verdict that it got. Looks, failed calls and retries are left out, refs become names, and secrets become variables. " +
			"A session keeps its first 2,000 steps, in memory only.",
		Positional: []string{"file"},
		Examples:   []string{`{"file":"signup.star","unique":["ada@example.org"]}`, `{"format":"playwright","since":4}`},
	}, func(_ context.Context, _ *tool.Call, req request) (*result, error) {
		actions, res, err := r.choose(max(req.Since, 1))
		if err != nil {
			return nil, err
		}
		w := newWriter(actions, r.Secrets, req.Unique)
		res.Script = w.starlark(actions) // which, unlike the export, holds every value
		for _, value := range req.Unique {
			if !w.varied[value] {
				return nil, tool.Errorf("bad_argument", "Give a value as it was entered, and no secret", "no step holds %s", value)
			}
		}
		if req.Format == "playwright" || req.Format == "" && isJavaScript(req.Name) {
			w = newWriter(actions, r.Secrets, req.Unique)
			res.Script = w.playwright(actions, req.Name)
		}
		res.Variables, res.Warnings = w.variables, append(res.Warnings, w.warnings...)
		if req.Name != "" {
			res.File, err = r.Output.Write(req.File, []byte(res.Script))
		}
		return res, err
	})
}

func isJavaScript(name string) bool {
	return slices.ContainsFunc([]string{".js", ".mjs", ".ts"}, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// choose returns the actions from a step on, made to stand by themselves.
func (r *Recorder) choose(since int) ([]*action, *result, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.actions) == 0 {
		return nil, nil, tool.Errorf("nothing_recorded", "Go through the flow with navigate, form_fill and click, then call record", "nothing was done yet")
	} else if since > len(r.actions) {
		return nil, nil, tool.Errorf("bad_argument", "Give an earlier one", "the last step is number %d", len(r.actions))
	}
	res := &result{From: since, To: len(r.actions)}
	if r.full {
		res.Warnings = append(res.Warnings, "the recording was full, so the last steps are missing")
	}
	var actions []*action
	opened, inTask, page := false, false, r.pageAt(since)
	oneTab := inOneTab(r.actions[since-1:])
	for i, a := range r.actions[since-1:] {
		if inTask = inTask || a.startsTask(); a.spec.Name == "task" && !inTask {
			continue
		}
		if !opened && a.needsPage() && strings.HasPrefix(page, "http") {
			actions, opened = append(actions, opening(page, a.tab)), true
		}
		if opened = opened || a.opens(); oneTab {
			a = a.clone()
			delete(a.args, "tab")
		}
		if actions = append(actions, a); a.lostReload() && since+i < len(r.actions) {
			actions = append(actions, opening("reload", a.tab)) // the later steps were made on the fresh page
		}
		res.Warnings = append(res.Warnings, a.weaknesses(since+i)...)
	}
	return actions, res, nil
}

// pageAt returns the page on which a step was made: where those before it ended, or else the first one that is known.
func (r *Recorder) pageAt(number int) (page string) {
	for i, a := range r.actions {
		if a.page != "" && (i < number-1 || page == "") {
			page = a.page
		}
	}
	return page
}

func inOneTab(actions []*action) bool {
	tabs := map[string]bool{}
	for _, a := range actions {
		tabs[a.tab] = true
	}
	delete(tabs, "")
	return len(tabs) < 2
}

func (r *result) Render(text *tool.Text) {
	text.Line("Recorded steps %d to %d", r.From, r.To)
	if r.File != "" {
		text.Add(" in %s", r.File)
	}
	text.Add("; the next is %d.", r.To+1)
	if len(r.Variables) > 0 {
		text.Add(" Set %s to run it.", r.Variables)
	}
	for _, warning := range r.Warnings {
		text.Line("Note: %s", warning)
	}
	text.Page(r.Script)
}
