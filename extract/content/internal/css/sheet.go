package css

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const (
	maxSelector = 4000
	maxNesting  = 8
	maxLayers   = 63
	// Each element adds stepsPerElement to the allowance for selector matching, which keeps
	// the work linear whatever the rules are. A wary sheet has warySteps times as many.
	initialSteps    = 500_000
	stepsPerElement = 100
	warySteps       = 10
)

// A Sheet holds a page's rules, indexed by the id, class or tag that each one ends in.
type Sheet struct {
	wary   bool
	rules  map[string][]*rule
	count  int64
	layers []string
	matcher
	matches map[*html.Node]*matches
}

// A scope is what the blocks around a rule say of it.
type scope struct {
	selectors, layer string
	holds            truth
	depth            int
}

type rule struct {
	text, body, layer string
	order             int64
	holds             truth

	// The rest is filled when an element first has the rule's key; most never do.
	compiled     bool
	selector     selector
	declarations []declaration
	variables    map[string]declaration
	weight       int64
	onState      bool // it depends on :hover, :checked or the like
}

// matches are the rules of one element.
type matches struct {
	sure, doubtful []*rule
	inline         map[string]declaration // the variables of its style attribute
	revealable     bool
	// unfinished is set if the steps ran out before all rules were tried.
	unfinished bool
}

// NewSheet returns a sheet without rules. A wary one works harder, follows variables, and has [Sheet.Doubts].
func NewSheet(wary bool) *Sheet {
	return &Sheet{wary: wary, rules: map[string][]*rule{}, matches: map[*html.Node]*matches{}, matcher: matcher{holders: map[question]truth{}}}
}

// Add appends the rules of one <style> element, which has that media attribute.
func (s *Sheet) Add(text, media string) {
	text = strings.TrimPrefix(strings.TrimSpace(stripComments(text)), "<!--")
	s.addBlock(text, scope{holds: applies("media", media)})
}

// addBlock reads declarations, rules and at-rules, in any mixture.
func (s *Sheet) addBlock(text string, in scope) {
	if in.holds == no {
		return
	}
	for strings.Contains(text, "{") {
		before, opens, rest := cutOutside(text, "{")
		if opens == 0 {
			break
		}
		prelude := lastStatement(before)
		s.addStatements(before[:len(before)-len(prelude)], in)
		var body string
		if body, _, text = cutOutside(rest, "}"); in.depth < maxNesting {
			s.addBlock(body, s.enter(in, strings.TrimSpace(prelude)))
		}
	}
	s.addStatements(text, in)
}

func lastStatement(text string) string {
	for {
		statement, sign, rest := cutOutside(text, ";")
		if text = rest; sign == 0 {
			return statement
		}
	}
}

func (s *Sheet) enter(in scope, prelude string) scope {
	in.depth++
	if at, ok := strings.CutPrefix(prelude, "@"); ok {
		end := strings.IndexAny(at+" ", " (\n\t\r")
		name, condition := strings.ToLower(at[:end]), strings.TrimSpace(at[end:])
		if in.holds = min(in.holds, applies(name, condition)); name == "layer" && in.layer == "" {
			in.layer = s.nameLayer(condition)
		}
		return in
	}
	if in.selectors == "" {
		in.selectors = prelude
		return in
	}
	nested := splitList(prelude)
	if len(in.selectors)*(len(nested)+strings.Count(prelude, "&")) > 4*maxSelector {
		in.selectors, in.holds = "*", min(in.holds, maybe)
	}
	for i, text := range nested {
		if !strings.Contains(text, "&") {
			text = "& " + text
		}
		nested[i] = strings.ReplaceAll(text, "&", ":is("+in.selectors+")")
	}
	in.selectors = strings.Join(nested, ",")
	return in
}

// nameLayer notes a cascade layer, and returns its entry in layers. Those inside another count as that one.
func (s *Sheet) nameLayer(name string) string {
	name, _, _ = strings.Cut("@"+name, ".")
	if !slices.Contains(s.layers, name) && len(s.layers) < maxLayers {
		s.layers = append(s.layers, name)
	}
	return name
}

// addStatements takes what stands between blocks: declarations in a rule, and else the order of layers.
func (s *Sheet) addStatements(text string, in scope) {
	if strings.TrimSpace(text) == "" {
		return
	}
	for statement := range strings.SplitSeq(text, ";") {
		if names, ok := strings.CutPrefix(strings.TrimSpace(statement), "@layer "); ok && in.layer == "" {
			for _, name := range splitList(names) {
				s.nameLayer(name)
			}
		}
	}
	for _, selector := range splitList(in.selectors) {
		s.count++
		r := &rule{text: selector, body: text, layer: in.layer, order: s.count, holds: in.holds}
		if len(selector) > maxSelector {
			r.text, r.holds = "*", maybe
		}
		for _, key := range keysOf(r.text, 0) {
			s.rules[key] = append(s.rules[key], r)
		}
	}
}

// Match finds the rules of each element below root. It comes before any change to the tree,
// since selectors look at siblings and children.
func (s *Sheet) Match(root *html.Node) {
	if s.count == 0 && !s.wary {
		return
	}
	effort := 1
	if s.wary {
		effort = warySteps
	}
	s.steps = effort * initialSteps
	dom.Elements(root, func(n *html.Node) bool {
		s.steps += effort * stepsPerElement
		if id := dom.Attr(n, "id"); id != "" {
			s.try(s.rules["#"+id], n)
		}
		for class := range strings.FieldsSeq(dom.Attr(n, "class")) {
			s.try(s.rules["."+class], n)
		}
		s.try(s.rules[n.Data], n)
		s.try(s.rules[""], n)
		if inline := dom.Attr(n, "style"); s.wary && strings.Contains(inline, "--") {
			_, s.matchesOf(n).inline = parseDeclarations(stripComments(inline))
		}
		return true
	})
}

func (s *Sheet) matchesOf(n *html.Node) *matches {
	if s.matches[n] == nil {
		s.matches[n] = new(matches)
	}
	return s.matches[n]
}

func (s *Sheet) try(rules []*rule, n *html.Node) {
	for _, r := range rules {
		if s.steps--; s.steps < 0 {
			s.matchesOf(n).unfinished = true
			return
		}
		if !r.compiled {
			s.compile(r)
		}
		if len(r.selector) == 0 {
			continue
		}
		if r.onState && s.reveals(r, n) {
			s.matchesOf(n).revealable = true
		}
		switch t, _ := s.chain(r.selector, n, nil); {
		case t == no:
			continue
		case min(t, r.holds) == yes && !r.onState:
			s.matchesOf(n).sure = append(s.matchesOf(n).sure, r)
		case s.wary:
			s.matchesOf(n).doubtful = append(s.matchesOf(n).doubtful, r)
		}
		s.steps -= 1 + len(r.declarations)/8
	}
}

// compile leaves the selector empty if the rule says nothing that is followed.
func (s *Sheet) compile(r *rule) {
	s.steps -= (len(r.body) + len(r.text)) / 64
	r.compiled = true
	if r.declarations, r.variables = parseDeclarations(r.body); len(r.declarations) == 0 && (!s.wary || r.variables == nil) {
		return
	}
	r.selector = parseSelector(r.text, 0)
	r.onState = slices.ContainsFunc(states, func(state string) bool {
		return strings.Count(r.text, ":"+state) > strings.Count(r.text, `\:`+state)
	})
	layer := slices.Index(s.layers, r.layer)
	if layer < 0 {
		layer = maxLayers // rules in no layer win
	}
	r.weight = int64(layer)<<53 + min(r.selector.weight(), 1<<24)<<28 + r.order
}

// reveals reports whether a person can make the rule display n.
func (s *Sheet) reveals(r *rule, n *html.Node) bool {
	displays := slices.ContainsFunc(r.declarations, func(d declaration) bool { return d.property == Display && d.value != "none" })
	// A hidden element cannot itself be hovered or focused, so only a longer selector counts.
	reachable := strings.ContainsAny(r.text, combinators) || strings.Contains(r.text, ":target")
	if !displays || !reachable || slices.Contains(keysOf(r.text, 0), "") {
		return false
	}
	s.acting = true
	t, _ := s.chain(r.selector, n, nil)
	s.acting = false
	return t != no
}
