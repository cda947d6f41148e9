package memory

import (
	"cmp"
	"context"
	"slices"

	"github.com/readback-mcp/readback/memory/internal/plan"
	"github.com/readback-mcp/readback/memory/internal/store"
)

type (
	// A Form has a Site (see [Site]), a Key that tells it from the site's other
	// forms, a Title and Fields. Password and card fields are left out of it.
	Form = plan.Form
	// A Field has a Label, Section, Name, Autocomplete, Type, Options and MaxLength.
	Field = plan.Field
	// A Mapping is a line of a playbook: the Fact that fills a field of a form,
	// with its Wins and Losses. It holds no value.
	Mapping = plan.Mapping
	// A Choice is the Fact and Value for a field, and the Basis of choosing it.
	// Unless it is Sure, its Doubt says why it is only a suggestion.
	Choice = plan.Choice
)

// ByPlaybook is the Basis of a choice that the form's own playbook made.
const ByPlaybook = plan.Playbook

// maxSuggestions bounds the searches by meaning that one form may cost.
const maxSuggestions = 12

func (s *session) mappings(ctx context.Context, site string) ([]Mapping, error) {
	filter := store.Filter{Kind: store.Mapping}
	if site != "" {
		filter.Site = s.siteID(site)
	}
	mappings, err := collect(ctx, s, filter, func(m Mapping) bool { return !s.expired(m.Used) })
	slices.SortFunc(mappings, func(a, b Mapping) int {
		return cmp.Or(cmp.Compare(a.Site, b.Site), cmp.Compare(a.Form, b.Form), cmp.Compare(a.Label, b.Label), cmp.Compare(a.Fact, b.Fact))
	})
	return mappings, err
}

// Playbooks returns every mapping, by site and form.
func (m *Memory) Playbooks(ctx context.Context) ([]Mapping, error) {
	s, err := m.read(ctx)
	if s == nil {
		return nil, err
	}
	return s.mappings(ctx, "")
}

// Choose returns a choice for each field: by the form's playbook, the
// autocomplete token, a similar form on the site, or else search.
func (m *Memory) Choose(ctx context.Context, form Form) ([]Choice, error) {
	s, err := m.read(ctx)
	if err != nil {
		return nil, err
	}
	facts, err := s.facts(ctx)
	if err != nil {
		return nil, err
	}
	var mappings []Mapping
	var episodes []Episode
	if len(facts) > 0 && form.Site != "" {
		if mappings, err = s.mappings(ctx, form.Site); err != nil {
			return nil, err
		}
		if episodes, err = s.episodes(ctx, form.Site); err != nil {
			return nil, err
		}
	}
	choices := plan.Choose(form, facts, mappings)
	for i, choice := range choices {
		if choice.Sure() && refused(form.Key, choice.Fact, facts, mappings, episodes) {
			choices[i].Doubt = "the form refused it last time"
		}
	}
	if len(facts) > 0 && s.stamp.Model != "" {
		s.suggest(ctx, form, facts, choices)
	}
	return choices, nil
}

// refused reports whether the form has rejected the fact's present value, and
// has not accepted it since.
func refused(form, key string, facts []Fact, mappings []Mapping, episodes []Episode) bool {
	same := func(other string) bool { return plan.Key(other) == plan.Key(key) }
	return slices.ContainsFunc(episodes, func(e Episode) bool {
		return e.Form == form && same(e.Fact) &&
			!slices.ContainsFunc(facts, func(f Fact) bool { return same(f.Key) && f.Saved.After(e.Last) }) &&
			!slices.ContainsFunc(mappings, func(m Mapping) bool { return m.Form == form && same(m.Fact) && m.Used.After(e.Last) })
	})
}

// suggest offers the fact that is nearest in meaning where words found none.
// To a model, "first name" and "last name" are nearly the same, so this never
// fills a field, and its failure fails nothing.
func (s *session) suggest(ctx context.Context, form Form, facts []Fact, choices []Choice) {
	var fields []int
	var labels []string
	for i, choice := range choices {
		f, open := form.Fields[i], choice.Fact == "" && !choice.Other
		if open && f.Label != "" && f.Type != "checkbox" && len(fields) < maxSuggestions {
			fields, labels = append(fields, i), append(labels, f.Label)
		}
	}
	if len(fields) == 0 {
		return
	}
	vectors, _ := s.vectors(ctx, labels)
	for n, vector := range vectors {
		found, _ := search(ctx, s, store.Fact, store.Query{Dense: vector, Limit: 1}, s.current)
		if len(found) == 0 || slices.ContainsFunc(choices, func(c Choice) bool { return c.Sure() && c.Fact == found[0].Key }) {
			continue
		}
		if name, _ := s.vectors(ctx, []string{plan.Key(found[0].Key)}); len(name) == 1 && cosine(name[0], vector) >= 0.5 {
			choices[fields[n]] = Choice{Fact: found[0].Key, Value: found[0].Value, Basis: plan.Search, Doubt: "only the meaning is near"}
		}
	}
}

func cosine(a, b []float32) (sum float32) {
	for i := range min(len(a), len(b)) {
		sum += a[i] * b[i]
	}
	return sum
}
