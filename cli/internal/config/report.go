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
	Help     string `json:"help,omitempty"`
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

// Report is all that decides how a server runs.
type Report struct {
	File     string  `json:"file"`
	Settings []Entry `json:"settings"`
	// Environment holds the system's variables for the display, the keychain and the proxy.
	Environment []Entry `json:"environment"`
}

// Report returns the settings and what surrounds them.
func (c *Config) Report() Report {
	report := Report{File: c.File, Settings: c.Entries()}
	for _, name := range append(slices.Concat(ambient...), "READBACK_NO_SANDBOX") {
		entry := Entry{Name: name, Variable: name, Value: new(setting).show([]string{os.Getenv(name)}), Source: "default"}
		if entry.Value != "" {
			entry.Source = string(fromVariable)
		}
		report.Environment = append(report.Environment, entry)
	}
	return report
}

// Difference is a value that another process does not share.
type Difference struct {
	Name  string `json:"name"`
	Here  string `json:"here"`
	There string `json:"there"`
	// Lost is set if the other process never hears of what was given here.
	Lost bool `json:"lost"`
}

func (d Difference) String() string {
	return fmt.Sprintf("%s: %s (here: %s)", d.Name, cmp.Or(d.There, "unset"), cmp.Or(d.Here, "unset"))
}

// Differences compares c with the report of a server that a client starts.
func (c *Config) Differences(other Report) (differences []Difference) {
	own := c.Report()
	if own.File != other.File {
		differences = append(differences, Difference{"settings file", own.File, other.File, true})
	}
	there := map[string]Entry{}
	for _, entry := range slices.Concat(other.Settings, other.Environment) {
		there[entry.Name] = entry
	}
	for _, here := range slices.Concat(own.Settings, own.Environment) {
		s, there := c.find(here.Name), there[here.Name]
		lost := there.Source == "default" || there.Source == string(fromFile) && here.Source == string(fromVariable)
		if here.Value != there.Value && (s == nil || !s.notForStdio) {
			differences = append(differences, Difference{here.Name, here.Value, there.Value, lost})
		}
	}
	return differences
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

// StrayVariables describes each READBACK_ variable that most likely has no effect
// by mistake, such as one that is a slip away from a setting's.
func (c *Config) StrayVariables() []string {
	stray := slices.Clone(c.warnings)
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
