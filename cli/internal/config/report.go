package config

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
)

// Entry is one setting as it stands, with any secret masked.
type Entry struct {
	Name     string `json:"name"`
	Variable string `json:"variable"`
	Value    string `json:"value"`
	Source   string `json:"source"`
	Help     string `json:"help"`
}

// Entries returns every setting, in the order declared.
func (c *Config) Entries() []Entry {
	entries := make([]Entry, len(c.settings))
	for i, s := range c.settings {
		entries[i] = Entry{
			Name: s.name, Variable: s.variable(), Value: s.show(s.get()),
			Source: cmp.Or(string(s.source), "default"), Help: s.help,
		}
	}
	return entries
}

func (s *setting) show(values []string) string {
	shown := strings.Join(values, ", ")
	if s.isSecret && shown != "" {
		return "(hidden)"
	}
	// Proxy and debugging addresses carry credentials before the host or in the query.
	if at := strings.LastIndex(shown, "@"); at >= 0 && !s.isPath {
		scheme, _, found := strings.Cut(shown[:at], "://")
		if shown = "(hidden)" + shown[at:]; found {
			shown = scheme + "://" + shown
		}
	}
	if address, err := url.Parse(shown); err == nil && address.Host != "" && address.RawQuery != "" {
		return strings.Replace(shown, address.RawQuery, "(hidden)", 1)
	}
	return shown
}

// StrayVariables describes each READBACK_ variable that is one slip away from
// a setting's, and so most likely has no effect by mistake.
func (c *Config) StrayVariables() []string {
	var stray []string
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		key, ours := strings.CutPrefix(name, "READBACK_")
		if !ours || key == "HOME" || c.find(key) != nil {
			continue
		}
		if nearest := c.nearest(key); nearest != nil {
			stray = append(stray, fmt.Sprintf("%s is not a setting: did you mean %s?", name, nearest.variable()))
		}
	}
	slices.Sort(stray)
	return stray
}
