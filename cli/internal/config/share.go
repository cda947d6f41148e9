package config

import (
	"cmp"
	"fmt"
	"slices"
)

// Values are the settings that a user gave, by name, as one process hands them
// to another.
type Values map[string][]string

// Given returns the settings that were given and that bear on a session.
func (c *Config) Given() Values {
	given := Values{}
	for _, s := range c.settings {
		if s.source != fromDefault && s.sharing != notShared {
			given[s.name] = s.get()
		}
	}
	return given
}

// Adopt takes its settings from another process, in place of [Config.Load].
func (c *Config) Adopt(given Values) error {
	c.locate()
	for _, s := range c.settings {
		if values, ok := given[s.name]; ok {
			s.values, s.source = values, fromFlag
		}
	}
	return c.apply()
}

// Admit returns an error unless a command with the given settings may run in a
// session that has c's. A command may leave out a setting that only restricts,
// and then runs under it; any other difference is refused.
func (c *Config) Admit(given Values) error {
	for _, s := range c.settings {
		asked, ok := given[s.name]
		if s.sharing == notShared || !ok && s.sharing == mayOmit {
			continue
		}
		if !ok {
			asked = s.defaults
		}
		if have := s.get(); !slices.Equal(slices.Sorted(slices.Values(asked)), slices.Sorted(slices.Values(have))) {
			return fmt.Errorf("--%s is %s in the running session and %s in this command",
				s.name, cmp.Or(s.show(have), "unset"), cmp.Or(s.show(asked), "unset"))
		}
	}
	return nil
}

// IsGiven reports whether the user gave the named setting, in any way.
func (c *Config) IsGiven(name string) bool { return c.find(name).source != fromDefault }
