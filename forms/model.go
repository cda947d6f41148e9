package forms

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value"
)

// A Form is a group of fields that are sent together: a <form>, or the fields
// around a button where the page has none. Its text comes from the page and is
// untrusted.
type Form struct {
	// Ref is the ref of the <form>, or of the element that contains the fields.
	Ref string `json:"ref"`
	// Key identifies the form in its frame across re-mounts and reloads.
	Key string `json:"key"`
	// Number counts the tab's forms in page order, from 1.
	Number int            `json:"number"`
	Name   string         `json:"name,omitempty"`
	Frame  *browser.Frame `json:"-"`
	Origin string         `json:"origin"`
	// Native is set for a <form>. Only then are Action and Method known.
	Native bool   `json:"native,omitempty"`
	Action string `json:"action,omitempty"`
	Method string `json:"method,omitempty"`
	// Search is set for a search box and for forms in the page's header,
	// navigation, side bar or footer.
	Search bool `json:"search,omitempty"`
	// Modal is set for a form in an open dialog.
	Modal bool `json:"modal,omitempty"`
	// Touched is set for the form that was filled last in its document.
	Touched bool `json:"touched,omitempty"`
	// Fields are those a person sees now. Honeypots are left out.
	Fields []Field `json:"fields"`
	// Buttons holds at most 20 of the ButtonCount buttons, the likeliest submit button first.
	Buttons     []Button `json:"buttons,omitempty"`
	ButtonCount int      `json:"buttonCount,omitempty"`

	hidden []string // labels of the controls that a person cannot see
	front  bool     // it is in the modal dialog that is on top
}

// A Button is a button of a form that is no part of a field.
type Button struct {
	Ref      string `json:"ref"`
	Name     string `json:"name"`
	Submits  bool   `json:"submits,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
}

// A Kind says how a field is operated.
type Kind string

// The kinds of field.
const (
	Text     Kind = "text"
	Textarea Kind = "textarea"
	Number   Kind = "number"
	// Date is a native date, time, month or week input.
	Date   Kind = "date"
	Color  Kind = "color"
	Select Kind = "select"
	Radios Kind = "radios"
	// Checkbox includes switches. Each box of a group is a field of its own;
	// the group's label is their Section.
	Checkbox Kind = "checkbox"
	Combobox Kind = "combobox"
	Listbox  Kind = "listbox"
	Slider   Kind = "slider"
	Chips    Kind = "chips"
	RichText Kind = "richtext"
	// Code is a code editor, such as Monaco, CodeMirror or Ace.
	Code Kind = "code"
	File Kind = "file"
	// Tree is a tree or a grid whose items can be chosen.
	Tree Kind = "tree"
	// Menu is a button whose menu holds choices.
	Menu Kind = "menu"
	// Calendar is a calendar that is always open.
	Calendar Kind = "calendar"
	// Split is one value spread over several boxes, such as a one-time code.
	Split Kind = "split"
)

// A Field is one thing that a form asks for, whatever it is built from.
type Field struct {
	Ref string `json:"ref"`
	// Key identifies the field in its form across re-mounts.
	Key     string `json:"key"`
	Label   string `json:"label"`
	Section string `json:"section,omitempty"`
	// Group is the label that it shares with its neighbours, if it is one of
	// several checkboxes or a part of a date. A key can name the group as a whole.
	Group string `json:"group,omitempty"`
	// Part is "day", "month", "year", "hour", "minute", "second" or "period" for
	// a part of a date or time.
	Part string `json:"part,omitempty"`
	Kind Kind   `json:"kind"`
	// Type is the type of the <input>, if the field is one.
	Type         string `json:"type,omitempty"`
	Autocomplete string `json:"autocomplete,omitempty"`
	// Origin is the origin of the field's frame.
	Origin   string `json:"origin,omitempty"`
	Required bool   `json:"required,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
	ReadOnly bool   `json:"readOnly,omitempty"`
	Multiple bool   `json:"multiple,omitempty"`
	// Sensitive marks passwords, card numbers and one-time codes, whose Value,
	// Sent and Verified must not be shown.
	Sensitive   bool   `json:"sensitive,omitempty"`
	Placeholder string `json:"placeholder,omitempty"`
	MaxLength   int    `json:"maxLength,omitempty"`
	// Value is what the field holds: text, the chosen options' texts, file
	// names, or "true", "false" or "mixed".
	Value []string `json:"value,omitempty"`
	// Partial is set if Value is only what a code editor has drawn (see
	// [InspectWhole]), or unknown since a menu has no items while it is closed.
	Partial bool `json:"partial,omitempty"`
	// Names are the names of its controls, hidden ones included.
	Names []string `json:"names,omitempty"`
	// Sent is what a native submission would carry for it.
	Sent []Param `json:"sent,omitempty"`
	// Options holds at most 300 of the OptionCount options. A combobox has none
	// until it is opened.
	Options     []Option `json:"options,omitempty"`
	OptionCount int      `json:"optionCount,omitempty"`
	// Errors are the messages that the page shows for the field.
	Errors  []string `json:"errors,omitempty"`
	Invalid bool     `json:"invalid,omitempty"`
	// Validation is the browser's reason to block a native submission.
	Validation string `json:"validation,omitempty"`
	// Filled is set once Fill has addressed the field in this document. Verified
	// is the Value that it read back, and Wrong is set if that was not the value
	// asked for. An edit by other input clears all three.
	Filled   bool     `json:"filled,omitempty"`
	Wrong    bool     `json:"wrong,omitempty"`
	Verified []string `json:"verified,omitempty"`
	// Changed is set if a Fill made it differ from what the page had put there.
	Changed bool `json:"changed,omitempty"`

	traits  traits
	frame   *browser.Frame
	formKey string
	title   string
}

// A Param is a name and a value of a form submission.
type Param struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// An Option is one of the choices of a field.
type Option struct {
	Text     string `json:"text"`
	Value    string `json:"value,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
}

// Title returns the label, with the section if another field has the same label.
func (f *Field) Title() string {
	if f.title != "" {
		return f.title
	}
	return f.Label
}

// Empty reports whether the field holds nothing. An unticked box is empty.
func (f *Field) Empty() bool {
	return len(f.Value) == 0 || f.Kind == Checkbox && f.Value[0] != "true"
}

// Drifted reports whether a filled field no longer holds the value that was
// read back. A change of format alone is no drift.
func (f *Field) Drifted() bool {
	if !f.Filled || f.Partial || slices.Equal(f.Value, f.Verified) {
		return false
	}
	if !f.typed() || len(f.Value) != 1 || len(f.Verified) != 1 {
		return true
	}
	return value.Compare(f.Verified[0], f.Value[0], f.format()) == value.Different
}

// typed reports whether the field's value is free text.
func (f *Field) typed() bool {
	return f.Kind == Text || f.Kind == Textarea || f.Kind == Number || f.Kind == Split
}

// editor reports whether the field is a code or rich-text editor.
func (f *Field) editor() bool { return f.Kind == Code || f.Kind == RichText }

// takesText reports whether text of any kind can be put into the field.
func (f *Field) takesText() bool { return f.typed() || f.editor() }

func (f *Field) format() value.Format {
	inputType := f.Type
	if strings.HasSuffix(f.Autocomplete, "password") {
		inputType = "password" // a "show password" button has changed its type
	}
	return value.Format{
		Type:   inputType,
		Phone:  f.Type == "tel" || value.NamesPhone(f.Label+" "+f.Autocomplete),
		Prefix: f.traits.Prefix,
		Layout: value.FindLayout(f.traits.Hints...),
		Locale: f.traits.Locale,
		Shape:  shapes[f.Kind],
	}
}

var shapes = map[Kind]value.Shape{Textarea: value.Lines, RichText: value.Paragraphs, Code: value.Source}
