// Package css applies a page's style sheets, for the few properties that decide whether
// text can be seen. It assumes a light screen of 1,280 by 800 px, with a mouse.
package css

import (
	"strconv"
	"strings"
)

const (
	screenWidth, screenHeight = 1280, 800

	maxValue = 200
)

// A Property is one of the properties that the package follows.
type Property int

// The properties. Motion stands for a transition, which takes a script or a person to start it.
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
	Animation
	Filter
	Scale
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
	"transition": Motion, "will-change": Motion, "animation": Animation, "animation-name": Animation,
	"filter": Filter, "scale": Scale, "font": FontSize,
}

type declaration struct {
	property  Property
	value     string
	important bool
}

// parseDeclarations returns those of the properties that are followed, and the variables.
func parseDeclarations(text string) (list []declaration, variables map[string]declaration) {
	for text != "" {
		var part string
		part, _, text = cutOutside(text, ";")
		name, value, _ := strings.Cut(part, ":")
		name = strings.ToLower(strings.TrimSpace(name))
		property, followed := propertyNames[name]
		if !followed && !strings.HasPrefix(name, "--") {
			continue
		}
		value, _, important := strings.Cut(value[:min(len(value), maxValue)], "!")
		d := declaration{property, strings.ToLower(strings.TrimSpace(value)), important}
		if name == "font" {
			d.value = sizeInFont(d.value)
		}
		if followed {
			list = append(list, d)
			continue
		}
		if variables == nil {
			variables = map[string]declaration{}
		}
		variables[name] = d
	}
	return list, variables
}

// sizeInFont returns the size in a value such as "bold 0/0 serif".
func sizeInFont(value string) string {
	for word := range strings.FieldsSeq(value) {
		size, _, _ := strings.Cut(word, "/")
		if _, ok := Pixels(size); ok {
			return size
		}
	}
	return value
}

// cutOutside cuts text at the first of some bytes that is not escaped, in a string or in brackets.
func cutOutside(text, at string) (before string, found byte, after string) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(at, c) >= 0:
			return text[:i], c, text[i+1:]
		case c == '\\':
			i += escapeLength(text[i+1:])
		case c == '"', c == '\'':
			i += stringLength(text[i:]) - 1
		case c == '(', c == '[', c == '{':
			depth++
		case c == ')', c == ']', c == '}':
			depth = max(0, depth-1)
		}
	}
	return text, 0, ""
}

const hexDigits = "0123456789abcdefABCDEF"

// escapeLength measures what follows a backslash: one character, or a number and the space that ends it.
func escapeLength(text string) int {
	rest := strings.TrimLeft(text, hexDigits)
	if rest == text {
		return 1
	}
	return len(text) - len(strings.TrimPrefix(rest, " "))
}

// stringLength measures the string with which text opens. The end of a line closes it too.
func stringLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0], '\n':
			return i + 1
		}
	}
	return len(text)
}

func stripComments(text string) string {
	if !strings.Contains(text, "/*") {
		return text
	}
	var b strings.Builder
	for text != "" {
		size := 1
		switch c := text[0]; {
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[2:], "*/")
			continue
		case c == '\\':
			size = min(2, len(text))
		case c == '"', c == '\'':
			size = stringLength(text)
		}
		b.WriteString(text[:size])
		text = text[size:]
	}
	return b.String()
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
