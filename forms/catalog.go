package forms

import (
	"cmp"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/forms/internal/match"
	"github.com/readback-mcp/readback/forms/internal/offer"
)

// A candidate is something that a key can name: a field, a group of fields, or
// one option of a group of radio buttons or of a menu.
type candidate struct {
	form   *Form
	fields []*Field
	group  bool
	option string
}

func (c candidate) title() string {
	if c.group {
		return c.fields[0].Group
	}
	return cmp.Or(c.option, c.fields[0].Title())
}

// A catalog is the candidates of some forms, indexed.
type catalog struct {
	candidates []candidate
	index      *match.Index
}

func newCatalog(forms ...*Form) *catalog {
	c := new(catalog)
	var targets []match.Target
	for _, form := range forms {
		groups := map[int]int{}
		for i := range form.Fields {
			f := &form.Fields[i]
			sections := append(slices.Clone(f.traits.Sections), form.caption())
			c.candidates = append(c.candidates, candidate{form: form, fields: []*Field{f}})
			targets = append(targets, match.Target{
				Ref: f.Ref, Label: f.Label, Aliases: f.traits.Aliases, IDs: f.traits.IDs, Autocomplete: f.Autocomplete, Sections: sections,
			})
			if at, seen := groups[f.traits.GroupID]; seen {
				c.candidates[at].fields = append(c.candidates[at].fields, f)
				// A name that the boxes share is the group's.
				if first := c.candidates[at].fields[0]; len(f.Names) > 0 && slices.Equal(f.Names, first.Names) {
					targets[at].IDs, targets[at-1].IDs, targets[len(targets)-1].IDs = f.Names, nil, nil
				}
			} else if f.traits.GroupID != 0 {
				groups[f.traits.GroupID] = len(targets)
				c.candidates = append(c.candidates, candidate{form: form, fields: []*Field{f}, group: true})
				targets = append(targets, match.Target{Label: f.Group, Sections: sections[1:]})
			}
			for _, option := range f.Options {
				if f.Kind == Radios || f.Kind == Menu {
					c.candidates = append(c.candidates, candidate{form: form, fields: []*Field{f}, option: option.Text})
					targets = append(targets, match.Target{Aliases: []string{option.Text}, Sections: append([]string{f.Label}, sections...)})
				}
			}
		}
	}
	c.index = match.New(targets)
	return c
}

// find returns what a job's key names best.
func (c *catalog) find(j *job) (match.Rank, []candidate) {
	on, isBool := value.Bool(single(j.Values))
	fits := func(i int) bool {
		switch x := c.candidates[i]; {
		case x.option != "":
			return on || isBool && x.fields[0].Kind == Menu
		case x.fields[0].Kind == Radios:
			return len(j.Values) <= 1
		case !x.group && x.fields[0].Kind == Checkbox:
			return isBool
		}
		return true
	}
	m := c.index.Find(cmp.Or(j.ref, j.Key), fits)
	// "Email" with an address is the text field, not the checkbox of that name.
	fitting := slices.DeleteFunc(slices.Clone(m.Targets), func(i int) bool { return !fits(i) })
	if len(fitting) == 0 {
		fitting = slices.DeleteFunc(m.Targets, func(i int) bool { return c.candidates[i].option != "" })
	}
	var found []candidate
	for _, i := range fitting {
		// A part of a label is too weak a reason to press a toolbar's button.
		if m.Rank > match.Partial || !c.candidates[i].fields[0].traits.Minor {
			found = append(found, c.candidates[i])
		}
	}
	if len(found) == 0 && isBool {
		return c.findMenuChoice(j.Key)
	} else if len(found) == 0 {
		return match.None, nil
	}
	if len(found) == 2 && fitting[1] == fitting[0]+1 {
		found = oneOfPair(found, single(j.Values))
	}
	return m.Rank, preferred(found)
}

// findMenuChoice reads a key as "Menu / Choice", where the choice may not exist until the menu is opened.
func (c *catalog) findMenuChoice(key string) (match.Rank, []candidate) {
	menu, choice, qualified := strings.Cut(key, " / ")
	if !qualified {
		return match.None, nil
	}
	m := c.index.Find(menu, nil)
	var found []candidate
	for _, i := range m.Targets {
		if x := c.candidates[i]; m.Rank > match.Partial && x.fields[0].Kind == Menu && x.option == "" {
			x.option = choice
			found = append(found, x)
		}
	}
	if len(found) == 0 {
		return match.None, nil
	}
	return m.Rank, found
}

// namesOutright reports whether a key is the very name of a field that can take its values.
func (c *catalog) namesOutright(j *job) bool {
	rank, found := c.find(j)
	if rank <= match.Purpose || found[0].option != "" {
		return false
	}
	return found[0].fields[0].Kind != Radios || len(j.Values) <= 1
}

// oneOfPair chooses between two neighbours with one label that are one field to
// a person: a slider and the box that shows its number, or a choice and the box
// for what it does not offer.
func oneOfPair(pair []candidate, want string) []candidate {
	for i, c := range pair {
		main, box := c.fields[0], pair[1-i].fields[0]
		if !box.isBox() {
			continue
		}
		switch {
		case main.offers(want), main.Kind == Slider && slices.Equal(main.Value, box.Value):
			return pair[i : i+1]
		case box.traits.SharesLabel && want != "" && main.listsAllOptions():
			return pair[1-i : 2-i]
		}
	}
	return pair
}

// isBox reports whether any text can be typed into the field, even if it makes suggestions.
func (f *Field) isBox() bool {
	return f.typed() || f.Kind == Combobox && f.traits.Named && f.OptionCount == 0
}

// offers reports whether a text is one of the field's options, other than its prompt. A mere number is taken for no option's code.
func (f *Field) offers(text string) bool {
	return slices.ContainsFunc(f.Options, func(o Option) bool {
		return o.Value != "" && (offer.SameText(o.Text, text) || o.Value == text && !isInteger(text))
	})
}

func (f *Field) listsAllOptions() bool { return f.OptionCount > 0 && f.OptionCount == len(f.Options) }

func single(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return values[0]
}
