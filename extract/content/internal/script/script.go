// Package script reads from a page's scripts what they plainly do to elements that they name by a
// literal: hide, remove or rewrite them, or change their classes. It runs nothing, so it cannot tell
// whether or when they do, and it misses whatever is computed.
package script

import (
	"regexp"
	"strings"
	"sync"
)

const (
	// reach is how far, in bytes, a variable is followed from where it was given an element.
	reach = 600
	// maxUses is how many uses of one variable are read, and maxLookups how many lookups of one kind.
	maxUses, maxLookups = 8, 5000
)

// An Effect is what a script may do to the elements that match a selector.
type Effect struct {
	Selector string
	// Hides is set if their text may go. Otherwise they gain and lose classes.
	Hides      bool
	Gain, Lose []string
}

const (
	name    = `[\w$]+`
	literal = "[\"'`]([^\\n`]{1,200}?)[\"'`]"
	content = `(?:innerHTML|outerHTML|textContent|innerText)`
	space   = `\s*`
)

func pattern(alternatives ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:` + strings.ReplaceAll(strings.Join(alternatives, "|"), " ", space) + `)`)
	})
}

var (
	argument = pattern(` \( ` + literal + ` \)`)
	// member leads from a selection, or one of it, to a method or property.
	member = pattern(`(?:\[\w+\])? \??\.`)
	// each names the parameter of a loop over a selection.
	each   = pattern(`\)? \.(?:forEach|map)\( (?:function)? \(? (` + name + `)`)
	hiding = pattern(
		`style\.(?:display|visibility|opacity) = ["'`+"`"+`]?(?:none|hidden|0[^.])`,
		`(?:style\.setProperty|css)\( \{? ["']?(?:display|visibility|opacity)["']? [,:] ["']?(?:none|hidden|0[^.])`,
		`(?:style(?:\.cssText)? \+?=|setAttribute\( ["']style["'] ,) ["'][^"']*(?:display: none|visibility: hidden)`,
		`hidden = (?:true|!0)`, `(?:setAttribute|toggleAttribute|attr|prop)\( ["']hidden["'] (?:\)|, [^f\s])`,
		`(?:hide|fadeOut|slideUp)\(`,
	)
	removing = pattern(
		`(?:remove|detach|empty)\( \)`, `(?:replaceWith|replaceChildren|parent(?:Node|Element)\.removeChild)\(`, content+` =[^=]`,
	)
	// reusing finds the signs that what is removed is put back, as when a table gets a wrapper.
	reusing = pattern(`(?s:.*)\.(?:` + content + ` [^=\s]|(?:append|prepend|insert)\w*\()`)
	gaining = pattern(`(?:classList\.(?:add|toggle)\(|(?:add|toggle)Class\(|className \+?=) ` + literal)
	losing  = pattern(`(?:classList\.remove|removeClass)\( ` + literal)
	trading = pattern(`(?:classList|className = [\w$.]+)\.replace\( ["'/](?:\\b)?([\w-]+)[^,]{1,8}, ` + literal)
)

// lookups pairs each way to select by a literal with what makes that a CSS selector.
var lookups = map[string]func(string) string{
	"getElementById":         func(id string) string { return `[id="` + id + `"]` },
	"getElementsByClassName": func(names string) string { return "." + strings.Join(strings.Fields(names), ".") },
	"querySelector":          strings.TrimSpace, "querySelectorAll": strings.TrimSpace, "$": strings.TrimSpace, "jQuery": strings.TrimSpace,
}

// Effects returns what the script may do.
func Effects(source string) (effects []Effect) {
	for lookup, selector := range lookups {
		for _, at := range places(source, lookup, maxLookups) {
			if m := argument().FindStringSubmatch(after(source, at+len(lookup))); m != nil {
				effects = append(effects, follow(selector(m[1]), source[:at], after(source, at+len(lookup)+len(m[0])))...)
			}
		}
	}
	for property, selector := range map[string]string{"documentElement": "html", "body": "body"} {
		for _, at := range places(source, property, maxLookups) {
			if strings.HasSuffix(source[:at], "document.") {
				effects = append(effects, follow(selector, source[:at], after(source, at+len(property)))...)
			}
		}
	}
	return effects
}

// follow returns what is done to a selection, directly or through a variable, given the source on each side of it.
func follow(selector, before, rest string) (effects []Effect) {
	uses := []string{rest}
	variable := assignee(before)
	if m := each().FindStringSubmatch(rest); m != nil {
		variable = m[1]
	} else if strings.HasPrefix(strings.TrimSpace(rest), ".") {
		variable = "" // it holds something else
	}
	for _, at := range places(rest, variable, maxUses) {
		use := rest[at+len(variable):]
		if next := strings.TrimSpace(use); strings.HasPrefix(next, "= ") {
			break
		}
		if m := each().FindStringSubmatch(use); m != nil {
			for _, at := range places(use, m[1], maxUses) {
				uses = append(uses, use[at+len(m[1]):])
			}
		}
		uses = append(uses, use)
	}
	for _, use := range uses {
		if dot := member().FindString(use); dot != "" {
			if effect, ok := effectOf(use[len(dot):], rest); ok {
				effect.Selector = selector
				effects = append(effects, effect)
			}
		}
	}
	return effects
}

// effectOf judges a call or an assignment, which is part of the source nearby.
func effectOf(call, nearby string) (Effect, bool) {
	if m := trading().FindStringSubmatch(call); m != nil {
		return Effect{Lose: m[1:2], Gain: strings.Fields(m[2])}, true
	}
	if m := gaining().FindStringSubmatch(call); m != nil {
		return Effect{Gain: strings.Fields(m[1])}, true
	}
	if m := losing().FindStringSubmatch(call); m != nil {
		return Effect{Lose: strings.Fields(m[1])}, true
	}
	return Effect{Hides: true}, hiding().MatchString(call) || removing().MatchString(call) && !reusing().MatchString(nearby)
}

// assignee returns the variable that is given the expression which begins at the end of before, or "".
func assignee(before string) string {
	before = before[max(len(before)-reach, 0):]
	before = strings.TrimRight(strings.TrimRightFunc(before, func(r rune) bool { return inName(r) || r == '.' }), " ")
	for _, sign := range []string{"=", " of"} {
		if rest, ok := strings.CutSuffix(before, sign); ok {
			rest = strings.TrimRight(rest, " ")
			return rest[len(strings.TrimRightFunc(rest, inName)):]
		}
	}
	return ""
}

// places returns the first places at which a whole name stands in the source.
func places(source, name string, most int) (all []int) {
	for from := 0; name != "" && len(all) < most; {
		i := strings.Index(source[from:], name)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(name)
		continues := end < len(source) && inName(rune(source[end]))
		if from = end; !continues && (start == 0 || !inName(rune(source[start-1]))) {
			all = append(all, start)
		}
	}
	return all
}

func inName(r rune) bool {
	return strings.ContainsRune("$_0123456789", r) || 'a' <= r|0x20 && r|0x20 <= 'z'
}

func after(source string, at int) string { return source[at:min(at+reach, len(source))] }
