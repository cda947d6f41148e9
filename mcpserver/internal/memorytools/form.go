package memorytools

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/memory"
)

// pageKey is the path of a page, with a star for each part that is an id, so
// that the next order's form is the same form.
func pageKey(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "/"
	}
	return "/" + generalize(strings.Trim(u.EscapedPath(), "/"))
}

func generalize(path string) string {
	parts := strings.Split(path, "/")
	for i, part := range parts {
		digits := len(part) - len(strings.Map(func(r rune) rune {
			if r >= '0' && r <= '9' {
				return -1
			}
			return r
		}, part))
		if digits >= 3 || len(part) >= 32 || strings.Contains(part, "@") || strings.Contains(part, "%40") {
			parts[i] = "*"
		}
	}
	return strings.Join(parts, "/")
}

// formKey joins the page's key and the form's own, which may hold its action.
func formKey(address, key string) string {
	key, _, _ = strings.Cut(key, "?")
	return pageKey(address) + " " + generalize(key)
}

func pathOf(formKey string) string {
	path, _, _ := strings.Cut(formKey, " ")
	return path
}

// A sheet is a form as memory sees it, with the page's field for each of its own.
type sheet struct {
	memory.Form
	fields []*forms.Field
}

// newSheet leaves out what memory must not know, and takes the parts of a date as one field.
func (e *Env) newSheet(form *forms.Form, address string) sheet {
	scrub := e.Secrets.Scrub
	s := sheet{Form: memory.Form{Site: memory.Site(address), Key: scrub(formKey(address, form.Key)), Title: form.Name}}
	for i := range form.Fields {
		f := &form.Fields[i]
		if f.Sensitive || f.Kind == forms.File || strings.Contains(f.Autocomplete, "cc-") || s.index(f) >= 0 {
			continue
		}
		field := memory.Field{Label: scrub(f.Label), Section: scrub(f.Section), Autocomplete: f.Autocomplete, Type: f.Type, MaxLength: f.MaxLength}
		if len(f.Names) > 0 {
			field.Name = scrub(f.Names[0])
		}
		switch f.Kind {
		case forms.Select, forms.Radios, forms.Listbox, forms.Combobox:
			field.Type, field.Options = "choice", optionsOf(f)
		case forms.Number, forms.Slider:
			field.Type = "number"
		case forms.Date, forms.Checkbox:
			field.Type = string(f.Kind)
		}
		if f.Part != "" {
			field = memory.Field{Label: scrub(f.Group), Type: "date"}
			if f.Section != f.Group {
				field.Section = scrub(f.Section)
			}
			if strings.Contains(f.Autocomplete, "bday") {
				field.Autocomplete = "bday"
			}
		}
		s.Fields, s.fields = append(s.Fields, field), append(s.fields, f)
	}
	return s
}

// readAround adds what the page says around the fields, which tells whom they are about. None of it is stored.
func (s *sheet) readAround(ctx context.Context, tab *browser.Tab, form *forms.Form) (err error) {
	var refs, labels []string
	for _, f := range s.fields {
		refs = append(refs, f.Ref)
	}
	for _, f := range form.Fields {
		labels = append(labels, f.Label, f.Group)
		s.TakesCard = s.TakesCard || strings.Contains(f.Autocomplete, "cc-number")
	}
	if len(form.Buttons) > 0 {
		s.Button = form.Buttons[0].Name
	}
	leads, err := form.Frame.Leads(ctx, form.Ref, refs, labels)
	if err != nil {
		return err
	}
	for i, lead := range leads {
		s.Fields[i].Lead, s.Fields[i].Notes = lead.Heading, lead.Notes
	}
	s.PageTitle, err = tab.Title(ctx)
	return err
}

func optionsOf(f *forms.Field) (options []string) {
	if f.Kind == forms.Combobox || f.OptionCount > len(f.Options) {
		return nil
	}
	for _, option := range f.Options {
		if !option.Disabled {
			options = append(options, option.Text, option.Value)
		}
	}
	return options
}

// identity is the same for a field after a re-mount, and for the parts of one date.
func identity(f *forms.Field) string {
	if f.Part != "" {
		return "group " + f.Group
	}
	return f.Key
}

func (s sheet) index(f *forms.Field) int {
	return slices.IndexFunc(s.fields, func(other *forms.Field) bool { return identity(other) == identity(f) })
}

func titleOf(f *forms.Field) string {
	if f.Part != "" {
		return f.Group
	}
	return f.Title()
}
