package css

import (
	"slices"
	"strings"
)

// A truth is the answer to a test that cannot always be made. Of two, min is "and" and max is "or".
type truth uint8

const (
	no truth = iota
	maybe
	yes
)

func (t truth) not() truth { return yes - t }

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

// maxCondition is the length of the longest condition that is judged.
const maxCondition = 1000

// OnScreen reports whether a media query list may hold.
func OnScreen(queries string) bool { return evaluate(queries, mediaFeature) != no }

// applies tells whether the rules inside an at-rule count.
func applies(name, condition string) truth {
	switch name {
	case "media":
		return evaluate(condition, mediaFeature)
	case "supports":
		return evaluate(condition, supported)
	case "layer":
		return yes
	case "container", "scope":
		return maybe
	}
	return no
}

// evaluate judges tests that are joined by commas, "and", "or" and "not".
func evaluate(condition string, test func(string) truth) truth {
	if len(condition) > maxCondition {
		return maybe
	}
	first, sign, rest := cutOutside(strings.ToLower(strings.Join(strings.Fields(condition), " ")), ",")
	if sign != 0 {
		return max(evaluate(first, test), evaluate(rest, test))
	}
	word, _, rest := cutOutside(first, " ")
	switch {
	case first == "":
		return yes
	case word == "not":
		return evaluate(rest, test).not()
	case word == "only":
		return evaluate(rest, test)
	}
	var holds truth
	if inner := strings.TrimSuffix(strings.TrimPrefix(word, "("), ")"); isCondition(inner) {
		holds = evaluate(inner, test)
	} else {
		holds = test(strings.ReplaceAll(inner, " ", ""))
	}
	switch operator, _, rest := cutOutside(rest, " "); operator {
	case "":
		return holds
	case "and":
		return min(holds, evaluate(rest, test))
	case "or":
		return max(holds, evaluate(rest, test))
	}
	return min(holds, maybe)
}

// isCondition tells what stands in brackets apart from a single test.
func isCondition(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "(") || strings.HasPrefix(text, "not ")
}

// supported takes it that a browser of today has what a page asks for, unless that is another browser's own.
func supported(test string) truth {
	has := func(prefix string) bool { return strings.Contains(test, prefix) }
	if has("-webkit-") {
		return maybe
	}
	return truthOf(!slices.ContainsFunc([]string{"-moz-", "-ms-", "-o-"}, has))
}

var screenFeatures = map[string]string{
	"orientation": "landscape", "hover": "hover", "any-hover": "hover", "pointer": "fine", "any-pointer": "fine",
	"prefers-color-scheme": "light", "prefers-reduced-motion": "no-preference", "prefers-contrast": "no-preference",
	"forced-colors": "none", "scripting": "enabled", "display-mode": "browser",
}

func mediaFeature(test string) truth {
	name, value, _ := strings.Cut(strings.ReplaceAll(test, "device-", ""), ":")
	if ours, known := screenFeatures[name]; known && value != "" {
		return truthOf(value == ours)
	}
	switch {
	case name == "all", name == "screen":
		return yes
	case name == "print", name == "speech", strings.HasPrefix(name, "-m"):
		return no
	case strings.HasPrefix(name, "min-"):
		return inRange(name[len("min-"):] + ">=" + value)
	case strings.HasPrefix(name, "max-"):
		return inRange(name[len("max-"):] + "<=" + value)
	}
	return inRange(name)
}

// inRange judges a comparison such as "width>=40em" or "600px<width<900px".
func inRange(test string) truth {
	at := strings.IndexAny(test, "<>")
	if at < 0 {
		return maybe
	}
	rest, orEqual := strings.CutPrefix(test[at+1:], "=")
	next, further := rest, yes
	if end := strings.IndexAny(rest, "<>"); end >= 0 {
		next, further = rest[:end], inRange(rest)
	}
	a, knownA := extent(test[:at])
	b, knownB := extent(next)
	switch {
	case !knownA || !knownB:
		return min(maybe, further)
	case a == b:
		return min(truthOf(orEqual), further)
	}
	return min(truthOf((a < b) == (test[at] == '<')), further)
}

func extent(text string) (float64, bool) {
	switch text {
	case "width":
		return screenWidth, true
	case "height":
		return screenHeight, true
	}
	return Pixels(text)
}
