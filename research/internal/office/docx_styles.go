package office

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// styles are a docx's, by id.
type styles map[string]*node

func stylesOf(root *node) styles {
	s := styles{}
	for n := range root.all("style") {
		s[n.attr("styleId")] = n
	}
	return s
}

// chain returns a style and those that it is based on.
func (s styles) chain(id string) (chain []*node) {
	const longest = 16
	for n := s[id]; n != nil && len(chain) < longest; n = s[n.child("basedOn").attr("val")] {
		chain = append(chain, n)
	}
	return chain
}

func each(nodes []*node, name string) (found []*node) {
	for _, n := range nodes {
		found = append(found, n.child(name))
	}
	return found
}

// setting returns the first of that name among sets of properties, the most particular first.
func setting(properties []*node, name string) *node { return cmp.Or(each(properties, name)...) }

func isOn(n *node) bool {
	return n != nil && !slices.Contains([]string{"0", "false", "off"}, n.attr("val"))
}

// headingLevel is 0 for body text. Styles' ids are translated, but their names are not.
func headingLevel(style, properties []*node) int {
	if level := setting(properties, "outlineLvl"); level != nil {
		return min((level.number("val")+1)%10, 6) // 9 stands for body text
	}
	name := strings.ToLower(setting(style, "name").attr("val"))
	if name == "title" {
		return 1
	}
	level, _ := strconv.Atoi(strings.TrimPrefix(name, "heading "))
	return max(0, min(level, 6))
}

func lookOf(properties []*node, onPaper bool) look {
	value := func(name string) string { return setting(properties, name).attr("val") }
	white := strings.EqualFold(value("color"), "FFFFFF") && onPaper && value("shd")+value("highlight") == ""
	halfPoints := setting(properties, "sz").number("val")
	tiny := halfPoints > 0 && halfPoints <= 3
	return look{
		hidden: isOn(setting(properties, "vanish")) || white || tiny,
		struck: isOn(setting(properties, "strike")) || isOn(setting(properties, "dstrike")),
		raised: value("vertAlign") == "superscript", lowered: value("vertAlign") == "subscript",
		code: isTypewriter(setting(properties, "rFonts").attr("ascii")),
	}
}

const listLevels = 9

// numbering counts a docx's numbered paragraphs, whose numbers are not in the file. A contract refers to its clauses by them.
type numbering struct {
	lists, kinds map[string]*node
	counts       map[*node]*[listLevels]int
	begun        map[*node]bool
}

func numberingOf(root *node) *numbering {
	n := &numbering{lists: map[string]*node{}, kinds: map[string]*node{}, counts: map[*node]*[listLevels]int{}, begun: map[*node]bool{}}
	for list := range root.all("num") {
		n.lists[list.attr("numId")] = list
	}
	for kind := range root.all("abstractNum") {
		n.kinds[kind.attr("abstractNumId")], n.counts[kind] = kind, new([listLevels]int)
	}
	return n
}

// next counts a paragraph and returns its label, which is empty for a bullet.
func (n *numbering) next(properties *node) (label string, level int, listed bool) {
	list := n.lists[properties.child("numId").attr("val")]
	kind := n.kinds[list.child("abstractNumId").attr("val")]
	levels := slices.Collect(kind.all("lvl"))
	levels = levels[:min(len(levels), listLevels)]
	if level = properties.child("ilvl").number("val"); level < 0 || level >= len(levels) {
		return "", 0, false
	}
	counts := n.counts[kind]
	if counts[level] == 0 {
		counts[level] = max(levels[level].child("start").number("val"), 1) - 1
	}
	for override := range list.all("lvlOverride") {
		if start := override.child("startOverride"); start != nil && override.number("ilvl") == level && !n.begun[override] {
			counts[level], n.begun[override] = start.number("val")-1, true
		}
	}
	counts[level]++
	clear(counts[level+1:])
	if levels[level].child("numFmt").attr("val") == "bullet" {
		return "", level, true
	}
	label = levels[level].child("lvlText").attr("val")
	label = label[:min(len(label), 100)]
	for i, l := range levels[:level+1] {
		label = strings.ReplaceAll(label, "%"+strconv.Itoa(i+1), spellCount(cmp.Or(counts[i], max(l.child("start").number("val"), 1)), l.child("numFmt").attr("val")))
	}
	return label, level, true
}

func spellCount(n int, format string) string {
	text := strconv.Itoa(n)
	switch {
	case n < 1 || n >= 400:
	case strings.HasSuffix(format, "Letter"):
		text = strings.Repeat(string(rune('a'+(n-1)%26)), (n-1)/26+1)
	case strings.HasSuffix(format, "Roman"):
		ones := []string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}
		text = strings.Repeat("c", n/100) + strings.NewReplacer("i", "x", "v", "l", "x", "c").Replace(ones[n/10%10]) + ones[n%10]
	}
	if strings.HasPrefix(format, "upper") {
		return strings.ToUpper(text)
	}
	return text
}
