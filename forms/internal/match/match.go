// Package match decides which field a key names. Each key is scored by itself
// against all fields, so none wins by elimination.
package match

import (
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract/value/words"
)

// longestLabel is where a page's labels are cut, and so a key that gives one whole.
const longestLabel = 200

// A Target is something that a key can name.
type Target struct {
	Ref   string
	Label string
	// Aliases are other texts that a person sees on it, such as a placeholder.
	Aliases []string
	// IDs are its name and id attributes.
	IDs          []string
	Autocomplete string
	Sections     []string
}

// A Rank says how well a key names a target; higher is better.
type Rank int

// The ranks, weakest first.
const (
	None    Rank = iota
	Partial      // the key is a part of the label
	Purpose      // the key is a usual name for the autocomplete token or the label
	ID
	Alias
	Core // the label without its asides: "(optional)", "Your"
	Label
	Verbatim // punctuation too: "C++" is not "C#"
	Ref
)

// A Match is the best rank of a key, and the positions of the targets that have it.
type Match struct {
	Rank    Rank
	Targets []int
}

// An Index finds targets by key.
type Index struct {
	exact    map[string][]entry
	labels   [][]string
	sections [][][]string
}

type entry struct {
	target int
	rank   Rank
}

// New indexes targets.
func New(targets []Target) *Index {
	x := &Index{exact: map[string][]entry{}}
	for i, t := range targets {
		add := func(key string, rank Rank) {
			if key != "" {
				x.exact[key] = append(x.exact[key], entry{i, rank})
			}
		}
		label := words.Split(t.Label)
		if t.Ref != "" {
			add("ref:"+t.Ref, Ref)
		}
		add("text:"+verbatim(t.Label), Verbatim)
		add(join(label), Label)
		add(core(t.Label), Core)
		for _, alias := range t.Aliases {
			add(join(words.Split(alias)), Alias)
			add(core(alias), Alias)
		}
		for _, id := range t.IDs {
			add(join(words.Split(id)), ID)
		}
		add(purposeOf(core(t.Label)), Purpose)
		if tokens := strings.Fields(t.Autocomplete); len(tokens) > 0 {
			add("for:"+tokens[len(tokens)-1], Purpose)
		}
		var sections [][]string
		for _, section := range t.Sections {
			sections = append(sections, words.Split(section))
		}
		x.labels, x.sections = append(x.labels, label), append(x.sections, sections)
	}
	return x
}

// Find returns the targets that key names best. fits, if not nil, vetoes a
// merely partial match with a target that could not take the key's value.
func (x *Index) Find(key string, fits func(target int) bool) Match {
	key = strings.TrimSpace(key)
	var best Match
	// A candidate can be given back as it was listed: "City [e12]".
	ref := strings.TrimSuffix(key[strings.LastIndex(key, "[")+1:], "]")
	for _, e := range x.exact["ref:"+ref] {
		best.offer(e.target, e.rank)
	}
	if best.Rank == Ref {
		return best
	}
	if long := []rune(key); len(long) > longestLabel {
		key = string(long[:longestLabel])
	}
	best = x.named(key, nil)
	if best.Rank >= ID {
		return best
	}
	if m := x.qualified(key, fits); m.Rank > best.Rank {
		best = m
	}
	if base, n := ordinal(key); n > 0 && (best.Rank < ID || len(best.Targets) > 1) {
		if m := x.Find(base, fits); len(m.Targets) >= n && (m.Rank > best.Rank || len(best.Targets) > 1 && m.Rank == best.Rank) {
			return Match{m.Rank, m.Targets[n-1 : n]}
		}
	}
	if best.Rank == None {
		best = x.partial(words.Split(key), fits)
	}
	return best
}

func (m *Match) offer(target int, rank Rank) {
	if rank > m.Rank {
		*m = Match{Rank: rank}
	}
	if at, found := slices.BinarySearch(m.Targets, target); rank == m.Rank && !found {
		m.Targets = slices.Insert(m.Targets, at, target)
	}
}

// named finds the targets, among those allowed, that go by the whole of key.
func (x *Index) named(key string, allowed func(int) bool) Match {
	var best Match
	try := func(text string, limit Rank) {
		for _, e := range x.exact[text] {
			if allowed == nil || allowed(e.target) {
				best.offer(e.target, min(e.rank, limit))
			}
		}
	}
	if text := verbatim(key); text != "" {
		try("text:"+text, Verbatim)
	}
	try(join(words.Split(key)), Label)
	// A key's own brackets stay: "Phone (work)" must not find "Phone (home)".
	bare := join(withoutFillers(words.Split(key)))
	try(bare, Core)
	try(purposeOf(bare), Purpose)
	try("for:"+strings.ToLower(key), Purpose)
	return best
}

// qualified reads key as a section and a label: "Billing / City", "billing
// city", "City (billing)".
func (x *Index) qualified(key string, fits func(int) bool) Match {
	var best Match
	try := func(section, label []string, loosely bool) {
		inside := func(i int) bool { return x.inSection(i, section) }
		m := x.named(strings.Join(label, " "), inside)
		if m.Rank == None && loosely {
			m = x.partial(label, func(i int) bool { return inside(i) && (fits == nil || fits(i)) })
		}
		// "Guest" is the section of that name rather than "Guest of honour".
		whole := slices.DeleteFunc(slices.Clone(m.Targets), func(i int) bool {
			return !slices.ContainsFunc(x.sections[i], func(s []string) bool { return slices.Equal(s, section) })
		})
		if len(whole) > 0 {
			m.Targets = whole
		}
		for _, i := range m.Targets {
			best.offer(i, min(m.Rank, Label))
		}
	}
	if at := strings.LastIndexAny(key, "/>:"); at > 0 {
		try(words.Split(key[:at]), words.Split(key[at+1:]), true)
	}
	const longest = 40
	if all := words.SplitName(key); best.Rank <= Partial && len(all) <= longest {
		for cut := 1; cut < len(all); cut++ {
			try(all[:cut], all[cut:], false)
			try(all[cut:], all[:cut], false)
		}
	}
	return best
}

// inSection reports whether the words are runs of the target's section names.
func (x *Index) inSection(target int, wanted []string) bool {
	if len(wanted) == 0 {
		return false
	}
	for len(wanted) > 0 {
		n := len(wanted)
		for n > 0 && !slices.ContainsFunc(x.sections[target], func(s []string) bool { return hasRun(s, wanted[:n]) }) {
			n--
		}
		if n == 0 {
			return false
		}
		wanted = wanted[n:]
	}
	return true
}

// partial finds labels that contain the key's words in order. The converse is
// never a match: "Company name" does not name the field "Name".
func (x *Index) partial(key []string, allowed func(int) bool) Match {
	var best Match
	whole := key
	key = withoutFillers(key)
	if len(key) == 0 || len(key) == 1 && len(key[0]) < 3 {
		return best
	}
	for i, label := range x.labels {
		holds := inOrder(label, key) && !turnsMeaning(label, key)
		if (holds || opens(label, whole)) && (allowed == nil || allowed(i)) {
			best.offer(i, Partial)
		}
	}
	return best
}

// opens reports whether key is the opening words of a label that is a whole
// statement. A "not" further on in that belongs to another clause.
func opens(label, key []string) bool {
	const fewest, clause = 4, 3
	if len(key) < fewest || len(label) < len(key) || !slices.Equal(label[:len(key)], key) {
		return false
	}
	return !turnsMeaning(label[:min(len(label), len(key)+clause)], key)
}

// turnsMeaning reports whether the label has a word beyond the key's that makes
// it the opposite, or somebody else's.
func turnsMeaning(label, key []string) bool {
	return slices.ContainsFunc(label, func(w string) bool {
		return words.Among(w, turningWords) && !slices.Contains(key, w)
	})
}

func hasRun(all, run []string) bool {
	for i := 0; i+len(run) <= len(all); i++ {
		if slices.Equal(all[i:i+len(run)], run) {
			return true
		}
	}
	return false
}

func inOrder(all, some []string) bool {
	for _, w := range all {
		if len(some) > 0 && w == some[0] {
			some = some[1:]
		}
	}
	return len(some) == 0
}

// ordinal splits "Name #2" and "Name[2]".
func ordinal(key string) (string, int) {
	at := strings.LastIndexAny(key, "#[")
	if at < 1 {
		return key, 0
	}
	n, err := strconv.Atoi(strings.TrimSuffix(key[at+1:], "]"))
	if err != nil || strings.ContainsAny(key[:at], "#[") {
		return key, 0
	}
	return key[:at], n
}

// join runs words together, so that "e-mail" is "email", but keeps numbers apart.
func join(all []string) string {
	var b strings.Builder
	for _, w := range all {
		if w[0] >= '0' && w[0] <= '9' {
			b.WriteByte(' ')
		}
		b.WriteString(w)
	}
	return b.String()
}

func verbatim(label string) string { return strings.Trim(words.Fold(label), " *:") }

func core(label string) string { return join(withoutFillers(words.Split(words.Unbracket(label)))) }

func withoutFillers(all []string) []string {
	kept := slices.DeleteFunc(slices.Clone(all), func(w string) bool { return words.Among(w, fillers) })
	if len(kept) == 0 {
		return all
	}
	return kept
}
