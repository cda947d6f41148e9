package config

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// Launch is what a client must give a server for it to run with these settings,
// although the client passes on next to none of its own variables. It holds no secret.
type Launch struct {
	// Flags are the settings that were given as flags or as variables.
	Flags []string
	// Env are variables with their values.
	Env map[string]string
	// Live names variables that change from one login to the next. They were saved,
	// but a client that can pass on its own should.
	Live []string
	// Needed names variables that the client must pass on, since they are written nowhere.
	Needed []string
	// Secrets names the variables with secrets that were saved in the file SavedIn.
	Secrets []string
	SavedIn string
}

// LaunchFor saves the variables that the named client's entry must not or cannot hold.
func (c *Config) LaunchFor(client string) (Launch, error) {
	launch := Launch{Env: c.pinned(), SavedIn: filepath.Join(c.Server.Home, "clients", client+".json")}
	secrets := map[string]string{}
	for _, s := range c.settings {
		switch {
		case s.source == fromFlag && s.holdsSecret():
			return Launch{}, fmt.Errorf("--%s holds a secret, which would show in the process list. Give it as %s, or put it in %s", s.name, s.variable(), c.File)
		case s.source == fromFlag:
			launch.Flags = append(launch.Flags, s.words()...)
		case s.source != fromVariable, s.notForStdio:
		case s.isNeverSaved:
			launch.Needed = append(launch.Needed, s.variable())
		case s.holdsSecret():
			secrets[s.variable()] = os.Getenv(s.variable())
			launch.Secrets = append(launch.Secrets, s.variable())
		default:
			launch.Flags = append(launch.Flags, s.words()...)
		}
	}
	saved, err := saveVariables(launch.SavedIn, secrets)
	if saved {
		launch.Env[savedVariable] = launch.SavedIn
		// In a remote session, a new key stays out of the keychain.
		launch.Live = append(slices.Concat(ambient...), "SSH_CONNECTION")
	}
	return launch, err
}

// pinned returns the variables that say where the settings and the state are, and
// the one that is no setting.
func (c *Config) pinned() map[string]string {
	names, env := []string{"READBACK_NO_SANDBOX"}, map[string]string{}
	if os.Getenv("READBACK_HOME") != "" {
		env["READBACK_HOME"] = c.Server.Home
	} else if runtime.GOOS != "darwin" && runtime.GOOS != "windows" {
		names = append(names, "XDG_CONFIG_HOME", "XDG_CACHE_HOME")
	}
	for _, name := range names {
		if value := os.Getenv(name); value != "" {
			env[name] = value
		}
	}
	return env
}

func (s *setting) holdsSecret() bool {
	return slices.ContainsFunc(s.values, func(value string) bool { return s.show([]string{value}) != value })
}

// words returns the setting as flags.
func (s *setting) words() (words []string) {
	for _, value := range s.values {
		if s.bare != "" && value == s.bare {
			words = append(words, "--"+s.name)
		} else {
			words = append(words, "--"+s.name+"="+value)
		}
	}
	return words
}
