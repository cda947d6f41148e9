package match

import (
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
)

var targets = []Target{
	0:  {Ref: "e1", Label: "First name", IDs: []string{"user[given]"}},
	1:  {Label: "Last name"},
	2:  {Label: "City", Sections: []string{"Billing address", "Checkout"}},
	3:  {Ref: "e4", Label: "City", Sections: []string{"Shipping address", "Checkout"}},
	4:  {Label: "Your e-mail (optional)"},
	5:  {Label: "Straße", Autocomplete: "shipping street-address"},
	6:  {Label: "Phone (home)"},
	7:  {Label: "C++"},
	8:  {Label: "C#"},
	9:  {Label: "Do not contact me"},
	10: {Label: "Address line 1"},
	11: {Label: "Age", Sections: []string{"Guest 1"}},
	12: {Label: "Age", Sections: []string{"Guest 12"}},
	13: {Label: "State / Province"},
}

func TestFind(t *testing.T) {
	index := New(targets)
	for key, want := range map[string][]int{
		"FIRST NAME *:": {0}, "firstName": {0}, "user[given]": {0}, "e1": {0}, "surname": {1}, "Name": {0, 1}, "Middle name": nil,
		"City": {2, 3}, "Billing / City": {2}, "shippingCity": {3}, "City (shipping)": {3}, "Checkout / Billing / City": {2}, "City #2": {3}, "City #3": nil,
		"City [e4]": {3}, "Home / City": nil, "email": {4}, "strasse": {5}, "Street": {5}, "Phone": {6}, "Phone (work)": nil, "c#": {8},
		"Contact me": nil, "Address line 2": nil, "Guest 1 / Age": {11}, "State / Province": {13}, "": nil, "*": nil,
	} {
		if got := index.Find(key, nil).Targets; !slices.Equal(got, want) {
			t.Errorf("Find(%q) = %v, want %v", key, got, want)
		}
	}
}

func TestProperties(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	properties.Property("a label finds its field, whatever its case and marks and the other fields", prop.ForAll(func(label string, others []string) bool {
		all := []Target{{Label: label}}
		for _, other := range others {
			all = append(all, Target{Label: label + " " + other, Aliases: []string{label}})
		}
		return slices.Equal(New(all).Find(" "+strings.ToUpper(label)+" *:", nil).Targets, []int{0})
	}, gen.Identifier(), gen.SliceOfN(5, gen.Identifier())))
	properties.TestingRun(t)
}

func FuzzFind(f *testing.F) {
	f.Add("Billing / City #2", "City")
	f.Add("a[1][2]", "（必須）")
	f.Fuzz(func(t *testing.T, key, label string) {
		all := append(slices.Clone(targets), Target{Label: label, Sections: []string{label}})
		if m := New(all).Find(key, nil); (m.Rank == None) != (len(m.Targets) == 0) || !slices.IsSorted(m.Targets) {
			t.Errorf("Find(%q) = %+v", key, m)
		}
	})
}
