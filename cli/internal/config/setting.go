package config

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
)

type source string

const (
	fromDefault  source = ""
	fromFile     source = "file"
	fromVariable source = "variable"
	fromFlag     source = "flag"
)

// sharing says how a shell command's setting must relate to that of the
// background session that runs the command.
type sharing int

const (
	// By default they must match, as the setting could allow more than was asked for.
	_ sharing = iota
	// mayOmit is for settings that only restrict, or that are no matter of policy.
	mayOmit
	// notShared is for settings that concern the command alone.
	notShared
)

// setting is one flag, with its variable and its key in the file.
type setting struct {
	name, help string
	// kind is the placeholder in the flag's help.
	kind string
	// bare is the value of a flag that is given without one.
	bare                     string
	isList, isPath, isSecret bool
	isWord                   func(value string) bool
	sharing                  sharing
	// See [setting.doorOrShell] and [setting.neverSaved].
	notForStdio, isNeverSaved bool
	set                       func([]string) error
	get                       func() []string

	defaults []string
	flagged  []string
	values   []string
	source   source
}

func scalar[T any](name, kind string, target *T, help string, parse func(string) (T, error)) setting {
	return setting{
		name: name, kind: kind, help: help,
		set: func(values []string) (err error) {
			if len(values) != 1 {
				return errors.New("it takes one value, not a list")
			}
			*target, err = parse(values[0])
			return err
		},
		get: func() []string { return []string{fmt.Sprint(*target)} },
	}
}

func text(name string, target *string, help string) setting {
	return scalar(name, "string", target, help, func(value string) (string, error) { return strings.TrimSpace(value), nil })
}

func toggle(name string, target *bool, help string) setting {
	s := scalar(name, "bool", target, help, parseBool)
	s.bare = "true"
	return s
}

// onOff is a setting that is on by default, and so is held as whether it is off.
func onOff(name string, off *bool, help string) setting {
	s := scalar(name, "on|off", off, help, func(value string) (bool, error) {
		on, err := parseBool(value)
		if err != nil {
			return false, fmt.Errorf("%q is neither on nor off", value)
		}
		return !on, nil
	})
	s.get = func() []string {
		if *off {
			return []string{"off"}
		}
		return []string{"on"}
	}
	return s
}

func parseBool(value string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(value)) {
	case "1", "true", "yes", "on":
		return true, nil
	case "0", "false", "no", "off":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither true nor false", value)
}

func number(name string, target *int, help string) setting {
	return scalar(name, "int", target, help, func(value string) (int, error) {
		n, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || n < 0 {
			return 0, fmt.Errorf("%q is not a whole number of zero or more", value)
		}
		return n, nil
	})
}

func duration(name string, target *time.Duration, help string) setting {
	return scalar(name, "duration", target, help, func(value string) (time.Duration, error) {
		d, err := time.ParseDuration(strings.TrimSpace(value))
		if err != nil || d <= 0 {
			return 0, fmt.Errorf("%q is not a time such as 90s or 15m", value)
		}
		return d, nil
	})
}

func list(name string, target *[]string, help string) setting {
	return setting{
		name: name, kind: "list", help: help, isList: true,
		set: func(values []string) error { *target = values; return nil },
		get: func() []string { return *target },
	}
}

// orAll lets a list stand for everything, as a bare flag or as true. False empties it.
func (s setting) orAll(all string) setting {
	set := s.set
	s.bare, s.set = all, func(values []string) error {
		var items []string
		for _, value := range values {
			if on, err := parseBool(value); err != nil {
				items = append(items, value)
			} else if on {
				items = append(items, all)
			}
		}
		return set(items)
	}
	return s
}

// path makes the setting's values absolute paths.
func (s setting) path() setting { s.isPath, s.kind = true, "path"; return s }

// pathUnless is path for a setting some of whose values are not paths.
func (s setting) pathUnless(isWord func(value string) bool) setting {
	s.isWord = isWord
	return s.path()
}

// secret keeps the setting's value out of all output.
func (s setting) secret() setting { s.isSecret = true; return s }

// neverSaved marks a secret that setup copies to no file.
func (s setting) neverSaved() setting { s.isNeverSaved = true; return s }

// doorOrShell marks a setting that means nothing to a server which a client starts.
func (s setting) doorOrShell() setting { s.notForStdio = true; return s }

func (s setting) shared(how sharing) setting { s.sharing = how; return s }

func (s *setting) variable() string {
	return "READBACK_" + strings.ToUpper(strings.ReplaceAll(s.name, "-", "_"))
}

// split reads the items of a list from one string: paths are separated as in
// PATH, and other items by commas.
func (s *setting) split(value string) []string {
	if !s.isList {
		return []string{value}
	}
	separator := ","
	if s.isPath {
		separator = string(os.PathListSeparator)
	}
	var items []string
	for item := range strings.SplitSeq(value, separator) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (s *setting) addFlag(flags *pflag.FlagSet) {
	flags.VarPF(flagValue{s}, s.name, "", s.help).NoOptDefVal = s.bare
}

// flagValue collects what the command line gave, for Load to apply last.
type flagValue struct{ *setting }

func (f flagValue) Type() string   { return f.kind }
func (f flagValue) String() string { return "" }

func (f flagValue) Set(value string) error {
	items := f.split(value)
	if len(items) == 0 {
		// An empty --allow-domain "$UNSET" must not quietly allow everything.
		return errors.New("the value is empty")
	}
	if !f.isList {
		f.flagged = nil
	}
	f.flagged = append(f.flagged, items...)
	return nil
}
