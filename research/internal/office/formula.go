package office

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// formula writes Office's mathematics on one line. Its characters alone would turn x² into x2, and ½ into 12.
func formula(n *node) string {
	if n.name() == "t" {
		return n.text()
	}
	var parts []string
	for _, c := range n.children() {
		text := formula(c)
		if text == "" {
			continue
		}
		mark, operand := map[string]string{"sup": "^", "sub": "_", "den": "/", "num": "", "deg": ""}[c.name()]
		if n.name() == "rad" && c.name() == "e" {
			mark, operand = "√", true
		}
		if operand && utf8.RuneCountInString(text) > 1 {
			text = "(" + text + ")"
		}
		parts = append(parts, mark+text)
	}
	sign := func(name, usual string) string { return cmp.Or(n.child(n.name()+"Pr", name).attr("val"), usual) }
	switch n.name() {
	case "d":
		return sign("begChr", "(") + strings.Join(parts, ", ") + sign("endChr", ")")
	case "nary":
		return sign("chr", "∫") + strings.Join(parts, " ")
	}
	return strings.Join(parts, "")
}
