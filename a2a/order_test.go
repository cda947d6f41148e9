package a2a

import "testing"

func FuzzOrder(f *testing.F) {
	f.Add(fillExample)
	f.Add(quoteExample)
	f.Add("Yes.")
	f.Fuzz(func(t *testing.T, text string) {
		o, err := parseOrder(text)
		if err != nil {
			return
		}
		switch skill, err := o.skill(); {
		case err != nil:
		case skill == fillSkill && o.URL == "", skill == quoteSkill && (len(o.Quotes) == 0 || len(o.Quotes) > maxQuotes):
			t.Errorf("%q starts %s without what it needs", text, skill)
		}
	})
}
