package formtools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// shownOptions is how many options a field shows, unless its form was asked for.
const shownOptions = 12

// shownCode is the size up to which code is shown whole, unless its form was asked for.
const shownCode = 8000

type inspectRequest struct {
	Form string `json:"form,omitempty" help:"A ref, number, name or button text: only that form, with long texts whole and up to 300 options a field."`
}

type inspectResult struct {
	Forms []forms.Form `json:"forms"`

	optionLimit int
	whole       bool // texts of several lines are shown as they are
}

func (e *Env) inspect() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "form_inspect", Group: tool.Forms, Tab: tool.ReadsTab, ReadOnly: true,
		Description: "List the page's forms: fields, values, options, errors and buttons.",
		Help:        "Each field is shown under the label that form_fill takes. Passwords, card numbers and one-time codes are not shown.",
		Positional:  []string{"form"}, Examples: []string{`{}`, `{"form":"Sign up"}`},
	}, func(ctx context.Context, call *tool.Call, req inspectRequest) (r inspectResult, err error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return r, err
		}
		if r.Forms, err = forms.InspectWhole(ctx, tab); err != nil {
			return r, err
		}
		if r.optionLimit = shownOptions; req.Form != "" {
			form, err := forms.Pick(r.Forms, req.Form)
			if err != nil {
				return r, err
			}
			r.Forms, r.optionLimit, r.whole = []forms.Form{*form}, 300, true
		}
		for _, form := range r.Forms {
			for i := range form.Fields {
				if f := &form.Fields[i]; f.Sensitive && !f.Empty() {
					f.Value, f.Sent, f.Verified, f.Validation = []string{"[secret]"}, nil, nil, ""
				}
			}
		}
		return r, nil
	})
}

func (r inspectResult) Render(text *tool.Text) {
	if len(r.Forms) == 0 {
		text.Line("The page shows no form.")
	}
	for _, form := range r.Forms {
		text.Line("Form %d", form.Number)
		if form.Name != "" {
			text.Add(" %s", form.Name)
		}
		text.Add(" [%s]", tool.Own(form.Ref))
		if form.Frame.Parent() != nil {
			text.Add(" in a frame of %s", form.Origin)
		}
		for i := range form.Fields {
			r.renderField(text, &form.Fields[i])
		}
		for i, button := range form.Buttons {
			if i == 0 {
				text.Line("  buttons:")
			}
			text.Add(" %s [%s]", button.Name, tool.Own(button.Ref))
			if button.Disabled {
				text.Add(" (disabled)")
			}
		}
		if more := form.ButtonCount - len(form.Buttons); more > 0 {
			text.Add(" and %d more", more)
		}
	}
}

func (r inspectResult) renderField(text *tool.Text, f *forms.Field) {
	text.Line("- %s [%s] %s", f.Title(), tool.Own(f.Ref), tool.Own(traits(f)))
	if f.Group != "" {
		text.Add(" of %s", f.Group)
	}
	if f.Partial && f.Kind == forms.Code {
		text.Add(" (only the lines in view)")
	}
	multiline := len(f.Value) == 1 && strings.Contains(f.Value[0], "\n")
	if multiline && (r.whole || f.Kind == forms.Code && len(f.Value[0]) <= shownCode) {
		defer text.Page(f.Value[0])
	} else if multiline {
		text.Add(" = %s (%d lines; give form to see them whole)", f.Value, strings.Count(strings.TrimSuffix(f.Value[0], "\n"), "\n")+1)
	} else if !f.Empty() {
		text.Add(" = %s", f.Value)
	} else if f.Placeholder != "" && f.Placeholder != f.Label {
		text.Add(" like %s", f.Placeholder)
	}
	var options []string
	for _, option := range f.Options {
		if !option.Disabled && (option.Value != "" || f.Kind == forms.Radios || f.Kind == forms.Listbox) {
			options = append(options, option.Text)
		}
	}
	if len(options) > 0 {
		shown := min(len(options), r.optionLimit)
		text.Add("; options %s", options[:shown])
		if more := len(options) - shown + f.OptionCount - len(f.Options); more > 0 {
			text.Add(" and %d more", more)
		}
	}
	if len(f.Errors) > 0 {
		text.Add("; error %s", f.Errors)
	}
}

// traits describes a field in our own words. Chrome normalises an input's type.
func traits(f *forms.Field) string {
	all := []string{string(f.Kind)}
	if f.Type != "" && slices.Contains([]forms.Kind{forms.Text, forms.Date}, f.Kind) {
		all[0] = f.Type
	}
	for _, trait := range []struct {
		has  bool
		name string
	}{{f.Multiple, "multiple"}, {f.Required, "required"}, {f.Disabled, "disabled"}, {f.ReadOnly, "read-only"}, {f.MaxLength > 0, fmt.Sprint("max ", f.MaxLength)}} {
		if trait.has {
			all = append(all, trait.name)
		}
	}
	return strings.Join(all, ", ")
}
