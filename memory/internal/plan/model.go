// Package plan decides which fact belongs in which field. It is pure logic.
package plan

import "time"

// A Fact is a named value.
type Fact struct {
	Key   string    `json:"key"`
	Value string    `json:"value"`
	Saved time.Time `json:"saved"`
	// LearnedOn is the site whose form it was learned from. It is empty for a
	// fact that the user saved.
	LearnedOn string `json:"learned_on,omitempty"`
}

// A Form is what a page asks for, without its password and card fields.
type Form struct {
	// Site is the host, with its port if it has one.
	Site string
	// Key tells the form from others on its site, and survives a reload.
	Key    string
	Title  string
	Fields []Field

	// PageTitle, the name of the Button that submits, and whether the form TakesCard details help to tell whom it is about.
	PageTitle, Button string
	TakesCard         bool
}

// A Field is one question of a form.
type Field struct {
	Label, Section string
	// Lead is a heading over the field that the page does not mark as one, and Notes the short lines between the two.
	Lead  string
	Notes []string
	// Name is the control's name attribute.
	Name         string
	Autocomplete string
	// Type is "email", "tel", "url", "number", "date", "checkbox" or "choice";
	// anything else takes any text.
	Type string
	// Options are the texts and values that a choice offers, if all are known.
	Options   []string
	MaxLength int
}

// A Mapping is a line of a playbook: the fact that fills a field. It holds no value.
type Mapping struct {
	Site    string `json:"site"`
	Form    string `json:"form"`
	Label   string `json:"label"`
	Section string `json:"section,omitempty"`
	Name    string `json:"name,omitempty"`
	Fact    string `json:"fact"`
	Wins    int    `json:"wins"`
	Losses  int    `json:"losses"`
	// Taught is when a caller last chose the fact; Used counts the playbook's own wins too.
	Taught time.Time `json:"taught"`
	Used   time.Time `json:"used"`
}

// A Basis says how a fact was chosen for a field.
type Basis string

// The bases, in the order in which they are tried.
const (
	Playbook     Basis = "playbook"
	Autocomplete Basis = "autocomplete"
	SimilarForm  Basis = "similar form"
	Search       Basis = "search"
)

// A Choice is the fact for one field. The zero Choice is none.
type Choice struct {
	Fact, Value string
	Basis       Basis
	// Doubt, if set, says why the value should only be suggested.
	Doubt string
	// Other is set if the field is about someone else.
	Other bool
}

// Sure reports whether the field may be filled with the value.
func (c Choice) Sure() bool { return c.Fact != "" && c.Doubt == "" }
