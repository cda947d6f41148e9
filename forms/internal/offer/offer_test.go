package offer

import (
	"slices"
	"testing"
)

func TestChoose(t *testing.T) {
	options := []Option{
		{Text: "Paris, Texas"}, {Text: "Paris (Ontario)"}, {Text: "🇩🇪 Germany", Value: "DE"}, {Text: "Express (+$5)"}, {Text: "Oui"},
		{Text: "03"}, {Text: "C#"}, {Text: "C++"}, {Text: "Pro For teams", Title: "Pro"}, {Text: "9:30 PM"}, {Text: "Room 1 (2)"},
	}
	for want, found := range map[string][]int{
		"Paris": nil, "Texas": nil, "germany": {2}, "de": {2}, "Express": {3}, "true": {4}, "3": {5}, "C": nil, "c++": {7}, "Pro": {8}, "21:30": {9}, "Room 1": nil, "Germ": nil,
	} {
		if got, _ := Choose(want, options); !slices.Equal(got, found) {
			t.Errorf("Choose(%q) = %v, want %v", want, got, found)
		}
	}
}

func TestANumberNamesAStepOfAScale(t *testing.T) {
	for texts, found := range map[[3]string][]int{
		{"grade 1", "grade 2", "grade 3"}: {1}, {"1 of 3", "2 of 3", "3 of 3"}: {1}, {"Room 1", "Suite 2", "Room 3"}: nil, {"Bus 12", "Bus 2", "Bus 20"}: nil,
	} {
		if got, _ := Choose("2", []Option{{Text: texts[0]}, {Text: texts[1]}, {Text: texts[2]}}); !slices.Equal(got, found) {
			t.Errorf("2 among %q is %v, want %v", texts, got, found)
		}
	}
}

func FuzzOffer(f *testing.F) {
	f.Add("rgb(1,2,3)", "Express (+$5)")
	f.Fuzz(func(t *testing.T, want, text string) {
		if found, _ := Choose(text, []Option{{Text: text}, {Text: want}}); !slices.Contains(found, 0) {
			t.Errorf("%q does not find itself", text)
		}
		if c, err := Color(want); err == nil && len(c) != 7 {
			t.Errorf("Color(%q) = %q", want, c)
		}
	})
}
