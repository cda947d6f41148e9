package visible

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/extract/content/internal/css"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
	"github.com/readback-mcp/readback/extract/content/internal/script"
)

// scripted is a page as its scripts may leave it.
type scripted struct {
	hidden map[*html.Node]bool
	// sheet is matched with the classes that they set. It is nil if they set none.
	sheet *css.Sheet
}

// foresee works out the effects without leaving a change in the tree.
func foresee(doc *html.Node, sheet *css.Sheet, effects []script.Effect) scripted {
	s := scripted{hidden: map[*html.Node]bool{}}
	selectors := make([]string, len(effects))
	for i, effect := range effects {
		selectors[i] = effect.Selector
	}
	original := map[*html.Node][]html.Attribute{}
	for n, matching := range css.Select(doc, selectors) {
		var gain, lose []string
		for _, i := range matching {
			s.hidden[n] = s.hidden[n] || effects[i].Hides
			gain, lose = append(gain, effects[i].Gain...), append(lose, effects[i].Lose...)
		}
		if len(gain)+len(lose) > 0 {
			kept := slices.DeleteFunc(strings.Fields(dom.Attr(n, "class")), func(class string) bool { return slices.Contains(lose, class) })
			others := slices.DeleteFunc(slices.Clone(n.Attr), func(a html.Attribute) bool { return a.Key == "class" })
			original[n], n.Attr = n.Attr, append(others, html.Attribute{Key: "class", Val: strings.Join(append(kept, gain...), " ")})
		}
	}
	if len(original) > 0 {
		s.sheet = sheet.Rematched(doc)
	}
	for n, attributes := range original {
		n.Attr = attributes
	}
	return s
}

// scriptMayHide spares the page's main part, which a script hides only on its way to something else.
func (p *pruner) scriptMayHide(n *html.Node, style *css.Style, k ink) bool {
	if p.scripted.hidden[n] {
		return !p.opens(n, style)
	}
	if p.scripted.sheet == nil {
		return false
	}
	later := p.scripted.sheet.Style(n)
	return p.hides(n, &later, k)
}
