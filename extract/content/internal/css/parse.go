// Package css applies the simple rules of a page's own style sheets, for the few properties
// that decide whether text can be seen. It assumes a light screen 1,280 px wide.
package css

import (
	"slices"
	"strconv"
	"strings"
)

const (
	screenWidth = 1280
	maxNesting  = 8
	maxValue    = 200
)

// A Property is one of the properties that the package follows.
type Property int

// The properties. Motion stands for any transition or animation.
const (
	Display Property = iota
	Visibility
	Opacity
	Position
	Left
	Right
	Top
	MarginLeft
	TextIndent
	Width
	Height
	Overflow
	Clip
	Transform
	FontSize
	Color
	Background
	BackgroundClip
	Decoration
	VerticalAlign
	Motion
	properties
)

var propertyNames = map[string]Property{
	"display": Display, "visibility": Visibility, "content-visibility": Visibility, "opacity": Opacity,
	"position": Position, "left": Left, "right": Right, "top": Top, "margin-left": MarginLeft,
	"text-indent": TextIndent, "width": Width, "max-width": Width, "height": Height, "max-height": Height,
	"overflow": Overflow, "overflow-y": Overflow, "clip": Clip, "clip-path": Clip, "transform": Transform,
	"font-size": FontSize, "color": Color, "background": Background, "background-color": Background,
	"background-image": Background, "background-clip": BackgroundClip, "-webkit-background-clip": BackgroundClip,
	"text-decoration": Decoration, "text-decoration-line": Decoration, "vertical-align": VerticalAlign,
	"transition": Motion, "animation": Motion, "animation-name": Motion, "will-change": Motion,
}

type declaration struct {
	property  Property
	value     string
	important bool
}

func parseDeclarations(text string) []declaration {
	var list []declaration
	for part := range strings.SplitSeq(text, ";") {
		name, value, _ := strings.Cut(part, ":")
		property, ok := propertyNames[strings.ToLower(strings.TrimSpace(name))]
		if !ok {
			continue
		}
		value, _, important := strings.Cut(value[:min(len(value), maxValue)], "!")
		list = append(list, declaration{property, strings.ToLower(strings.TrimSpace(value)), important})
	}
	return list
}

func stripComments(text string) string {
	if !strings.Contains(text, "/*") {
		return text
	}
	var b strings.Builder
	for text != "" {
		var before string
		before, text, _ = strings.Cut(text, "/*")
		b.WriteString(before)
		_, text, _ = strings.Cut(text, "*/")
	}
	return b.String()
}

// eachRule calls add for every rule that applies on the screen.
func eachRule(text string, nesting int, add func(selectors, body string)) {
	for {
		open := strings.IndexByte(text, '{')
		if open < 0 {
			return
		}
		end := closingBrace(text, open)
		prelude, body := text[:open], text[open+1:end]
		prelude = strings.TrimSpace(prelude[strings.LastIndexByte(prelude, ';')+1:])
		text = text[min(end+1, len(text)):]
		switch {
		case !strings.HasPrefix(prelude, "@"):
			own, _, _ := strings.Cut(body, "{")
			add(prelude, own)
		case nesting < maxNesting && applies(prelude):
			eachRule(body, nesting+1, add)
		}
	}
}

// applies reports whether the rules inside an at-rule count. A browser of today supports what a page asks for.
func applies(prelude string) bool {
	if query, ok := strings.CutPrefix(prelude, "@media"); ok {
		return OnScreen(query)
	}
	if condition, ok := strings.CutPrefix(prelude, "@supports"); ok {
		return !slices.ContainsFunc([]string{"not", "-moz-", "-ms-", "-webkit-"}, func(s string) bool { return strings.Contains(condition, s) })
	}
	return strings.HasPrefix(prelude, "@layer")
}

func closingBrace(text string, open int) int {
	depth := 0
	for i := open; i < len(text); i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(text)
}

// OnScreen reports whether a media query list holds. A condition it does not know does not.
func OnScreen(queries string) bool {
	for query := range strings.SplitSeq(strings.ToLower(queries), ",") {
		holds := true
		for term := range strings.SplitSeq(query, "and") {
			holds = holds && termHolds(strings.Trim(strings.Join(strings.Fields(term), ""), "()"))
		}
		if holds {
			return true
		}
	}
	return false
}

func termHolds(term string) bool {
	for _, prefix := range []string{"min-width:", "width>=", "max-width:", "width<="} {
		if value, found := strings.CutPrefix(term, prefix); found {
			px, ok := Pixels(value)
			return ok && (px <= screenWidth) == (prefix == "min-width:" || prefix == "width>=")
		}
	}
	return term == "" || term == "all" || term == "screen" || term == "onlyscreen"
}

// Pixels converts a length roughly: an em counts 16 px, and a percentage refers to the screen.
func Pixels(value string) (float64, bool) {
	number := strings.TrimRight(value, "abcdefghijklmnopqrstuvwxyz%")
	if number == "" {
		return 0, false
	}
	f, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return 0, false
	}
	switch value[len(number):] {
	case "", "px", "pt":
		return f, true
	case "%", "vw", "vh":
		return f * screenWidth / 100, true
	}
	return f * 16, true
}
