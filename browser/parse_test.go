package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
)

func TestParseTarget(t *testing.T) {
	for target, want := range map[string]query{
		"e12": {Kind: "ref", Pattern: "e12"}, " [ref=e3] ": {Kind: "ref", Pattern: "e3"}, "@e4": {Kind: "ref", Pattern: "e4"},
		`link "a=b" [e5]`: {Kind: "ref", Pattern: "e5"}, "css=a[e1]": {Kind: "css", Pattern: "a[e1]"}, "xpath=//a": {Kind: "xpath", Pattern: "//a"},
		"text=e12": {Kind: "name", Pattern: "e12"}, `button "Go"`: {Kind: "name", Role: "button", Pattern: "Go"},
		`Open "Q3"`: {Kind: "name", Pattern: `Open "Q3"`}, "css": {Kind: "name", Pattern: "css"}, "x = 1": {Kind: "name", Pattern: "x = 1"},
	} {
		if got, err := parseTarget(target); err != nil || got != want {
			t.Errorf("%q: got %+v, %v; want %+v", target, got, err, want)
		}
	}
}

func TestRefNumbering(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	properties.Property("an element keeps its ref, and no two share one", prop.ForAll(func(mentions []int) bool {
		b := &Browser{token: "@rSECRE", counters: &counters{}}
		documents := []*document{b.newDocument(), b.newDocument(), b.newDocument()}
		refOf, elementOf := map[int]string{}, map[string]int{}
		for _, element := range mentions {
			doc := documents[element%3]
			ref := strings.Trim(doc.numberRefs(fmt.Sprintf("[%s%d_]", doc.token, element/3)), "[]")
			if _, seen := refOf[element]; !seen {
				refOf[element], elementOf[ref] = ref, element
			}
			if refOf[element] != ref || !isRef(ref) || !doc.has(ref) {
				return false
			}
		}
		return len(refOf) == len(elementOf) && int64(len(refOf)) == b.counters.refs.Load()
	}, gen.SliceOf(gen.IntRange(0, 30))))
	properties.TestingRun(t)
}

func FuzzParseTarget(f *testing.F) {
	for _, seed := range []string{"", "e1", `button "a" [e2]`, "css=", "[", `"`, "text=\"\""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, target string) {
		if q, err := parseTarget(target); err == nil && (q.Pattern == "" || q.Kind == "ref" && !isRef(q.Pattern)) {
			t.Errorf("got %+v", q)
		}
	})
}
