package content

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// addUnfilled looks for places that a script has yet to fill.
func (s *Signals) addUnfilled(page *block.Page, main []*block.Block) {
	amidContent := map[*html.Node]bool{}
	for _, b := range main {
		if amidContent[b.Box.Node] = true; b.Box.Parent != nil {
			amidContent[b.Box.Parent.Node] = true
		}
	}
	isAmidContent := func(n *html.Node) bool {
		wrapped := n.Parent.FirstChild == n.Parent.LastChild
		return amidContent[n.Parent] || wrapped && amidContent[n.Parent.Parent]
	}
	dom.Elements(page.Boxes[0].Node, func(n *html.Node) bool {
		s.Component = s.Component || isEmptyComponent(n) && isAmidContent(n)
		s.Counter = s.Counter || isUnstartedCounter(n)
		return n.DataAtom != atom.A && n.DataAtom != atom.Button
	})
}

// isEmptyComponent leaves out the custom elements whose names say that they hold no text.
func isEmptyComponent(n *html.Node) bool {
	if n.DataAtom != 0 || n.Namespace != "" || !strings.Contains(n.Data, "-") {
		return false
	}
	wordless := []string{"icon", "img", "image", "svg", "ad", "ads", "video", "audio", "youtube", "player", "divider", "spacer", "outlet", "announcer"}
	for word := range dom.Words(n.Data) {
		if slices.Contains(wordless, word) {
			return false
		}
	}
	text, small := dom.Label(n)
	return small && text == "" && dom.Attr(n, "aria-hidden") != "true" && len(dom.Children(n)) == 0
}

// isUnstartedCounter holds for a figure that reads 0 while its markup has the number that it will count up to.
func isUnstartedCounter(n *html.Node) bool {
	only := n.FirstChild
	if only == nil || only != n.LastChild || only.Type != html.TextNode || len(only.Data) > 200 {
		return false
	}
	if !strings.Contains(only.Data, "0") || strings.Trim(only.Data, "0.,+%$€£kKM \t\n") != "" {
		return false
	}
	return dom.Named(n, "countup", "count-up", "odometer", "ticker") || slices.ContainsFunc(n.Attr, isCounterTarget) ||
		slices.ContainsFunc(n.Parent.Attr, isCounterTarget)
}

func isCounterTarget(a html.Attribute) bool {
	target, err := strconv.ParseFloat(strings.ReplaceAll(a.Val, ",", ""), 64)
	if err != nil || target == 0 || !strings.HasPrefix(a.Key, "data-") {
		return false
	}
	last := a.Key[strings.LastIndexByte(a.Key, '-')+1:]
	return slices.Contains([]string{"count", "counter", "countup", "to", "target", "end", "final", "stop", "number", "num", "value", "val", "n"}, last)
}
