package forms

import "github.com/readback-mcp/readback/extract/value"

// traits is what matching and the drivers need to know beyond the public model.
type traits struct {
	Aliases     []string // other things a person might call it
	IDs         []string // what a programmer called it
	Sections    []string // innermost first
	GroupID     int      // the same for the fields of one Group; 0 outside any
	Hints       []string // text that may state a format
	Locale      value.Locale
	Prefix      string   // a calling code that is shown beside the input
	Carried     []string // the values of the hidden controls behind a widget
	Native      bool     // it is an <input>, <select> or <textarea>
	Typed       bool     // its Value is text in an input, which a widget may not have taken up
	Named       bool     // that input has a name, so its text is what a form sends
	Picker      bool     // it seems to open a calendar or a list
	Suggests    bool     // a list of suggestions seems to be folded away beside it
	Stranded    bool     // its text is sent only by a hidden control, which nothing will write
	Minor       bool     // it is a field only because it was asked for: see page/minor.js
	SharesLabel bool     // one label stands over it and its neighbours
	Front       bool     // it is in the modal dialog that is on top
	Editing     bool     // it is in the one row that is open for editing
	Bare        bool     // it is an input with no form, hidden control or chosen values beside its text
	Stepped     bool     // it is a spin button with no place to type
	Said        string   // what a slider or spin button calls its value
	Copied      bool     // its hidden control is sent, and is plainly meant for its text
	Replaces    bool     // it is an editor that was put in the place of a <textarea>
	Late        bool     // the page was seen to write its hidden control on sending
	Own         string   // the value attribute of a checkbox
	Prompt      string   // the text of the chosen option of its <select>, if its value is empty
	Chips       bool     // its markup speaks of chips or tags
	Uncommitted bool     // the last Fill found that Carried had not followed Value
	Month       []string // texts that say which month a Calendar shows
	Boxes       []int    // the lengths of a Split field's boxes
}
