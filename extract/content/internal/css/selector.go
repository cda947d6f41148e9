package css

import (
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
)

const (
	combinators = " >+~\n\t\r\f"
	// maxLists is how deep one list of selectors may stand in another.
	maxLists = 12
)

// A selector is a chain of compounds. The last is its subject.
type selector []compound

// A compound is what one element must be, such as p.note:not(.old).
type compound struct {
	// joint ties it to the previous compound, or in :has() to the element asked: ' ', '>', '+' or '~'.
	joint byte
	class string // one that it requires, if any: most elements fail this cheaper test
	// simple holds the tests that cascadia makes. counts is set if one walks over siblings or ancestors.
	simple []cascadia.Sel
	counts bool
	lists  []*list
	// most is the best that a match can be, which is less than yes if a part was not understood.
	most truth
	// states are what a person brings about, such as "hover".
	states []string
	weight int64
}

// A list is :is(), :where(), :not() or :has() with its selectors.
type list struct {
	name      string
	selectors []selector
}

const classWeight = 1 << 8

var (
	states         = []string{"hover", "focus", "focus-within", "focus-visible", "active", "checked", "target"}
	pseudoElements = []string{"", "before", "after", "first-line", "first-letter"} // the first stands between two colons
	// notCSS are cascadia's own additions, which a browser rejects.
	notCSS = []string{"contains", "containsown", "matches", "matchesown", "haschild", "input"}
)

// splitList returns the selectors of a list.
func splitList(text string) (all []string) {
	for text != "" {
		var one string
		one, _, text = cutOutside(text, ",")
		if one = strings.TrimSpace(one); one != "" {
			all = append(all, one)
		}
	}
	return all
}

func parseSelector(text string, depth int) (s selector) {
	for joint := byte(' '); text != ""; {
		part, next, rest := cutOutside(text, combinators)
		if text = rest; part != "" {
			s, joint = append(s, parseCompound(part, joint, depth)), ' '
		}
		if strings.IndexByte(">+~", next) >= 0 {
			joint = next
		}
	}
	return s
}

func (s selector) weight() (sum int64) {
	for _, c := range s {
		sum += c.weight
	}
	return sum
}

func parseCompound(text string, joint byte, depth int) compound {
	c := compound{joint: joint, most: yes}
	plain, pseudos := splitCompound(text)
	if plain != "" {
		c.addSimple(plain)
	}
	if class, ok := strings.CutPrefix(keyOf(plain), "."); ok {
		c.class = class
	}
	for _, pseudo := range pseudos {
		c.addPseudo(pseudo, depth)
	}
	return c
}

// splitCompound parts a compound's tag, id, classes and attributes from its pseudo-classes, which lose their colon.
func splitCompound(text string) (plain string, pseudos []string) {
	plain, colon, text := cutOutside(text, ":")
	for colon != 0 {
		var part string
		part, colon, text = cutOutside(text, ":")
		pseudo, _, _ := cutOutside(part, ".#[")
		plain, pseudos = plain+part[len(pseudo):], append(pseudos, pseudo)
	}
	return plain, pseudos
}

func nameAndArgument(pseudo string) (name, argument string) {
	name, argument, _ = strings.Cut(pseudo, "(")
	return strings.ToLower(name), strings.TrimSuffix(argument, ")")
}

func (c *compound) addSimple(text string) {
	sel, err := cascadia.Parse(text)
	if err != nil {
		c.most = min(c.most, maybe)
		return
	}
	specificity := sel.Specificity()
	c.simple, c.weight = append(c.simple, sel), c.weight+int64(specificity[0]<<16+specificity[1]<<8+specificity[2])
}

func (c *compound) addPseudo(pseudo string, depth int) {
	switch name, argument := nameAndArgument(pseudo); {
	case slices.Contains([]string{"is", "where", "not", "has", "-webkit-any"}, name):
		c.addList(name, argument, depth)
	case slices.Contains(states, name):
		c.states, c.weight = append(c.states, name), c.weight+classWeight
	case name == "defined": // once the page's script has run
		c.weight += classWeight
	case slices.Contains(pseudoElements, name), slices.Contains(notCSS, name), name[0] == '-', strings.HasPrefix(name, "host"):
		c.most = no
	default:
		c.addSimple(":" + pseudo)
		c.counts = c.counts || name != "root" && name != "empty"
	}
}

func (c *compound) addList(name, argument string, depth int) {
	if depth == maxLists {
		c.most = min(c.most, maybe)
		return
	}
	l, heaviest := &list{name: name}, int64(0)
	for _, text := range splitList(argument) {
		if s := parseSelector(text, depth+1); len(s) > 0 {
			l.selectors, heaviest = append(l.selectors, s), max(heaviest, s.weight())
		}
	}
	if c.lists = append(c.lists, l); name != "where" {
		c.weight += heaviest
	}
}

// subjectOf returns the last compound of a selector.
func subjectOf(selector string) string {
	for {
		subject, joint, rest := cutOutside(selector, combinators)
		if selector = rest; joint == 0 {
			return subject
		}
	}
}

// keysOf returns ids, classes or tags of which a selector's subject must have one. "" stands for any element.
func keysOf(selector string, depth int) (keys []string) {
	plain, pseudos := splitCompound(subjectOf(selector))
	if key := keyOf(plain); key != "" || depth == maxLists {
		return []string{key}
	}
	for _, pseudo := range pseudos {
		if name, argument := nameAndArgument(pseudo); name == "is" || name == "where" {
			for _, choice := range splitList(argument) {
				keys = append(keys, keysOf(choice, depth+1)...)
			}
			return slices.Compact(slices.Sorted(slices.Values(keys)))
		}
	}
	return []string{""}
}

// keyOf returns the first id or class of a compound without pseudo-classes, or else its tag.
func keyOf(plain string) string {
	plain, _, _ = cutOutside(plain, "[")
	tag, sign, rest := cutOutside(plain, ".#")
	name, _, _ := cutOutside(rest, ".#")
	for _, escaped := range strings.Split(name, `\`)[1:] {
		if strings.IndexAny(escaped, hexDigits) == 0 || escaped == "" {
			return "" // left to cascadia
		}
	}
	if sign != 0 {
		return string(sign) + strings.ReplaceAll(name, `\`, "")
	}
	return strings.ToLower(strings.Trim(tag, "*"))
}
