// Package config reads the settings: flags over variables over the file.
package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/mcpserver"
)

// Config is every setting of the program.
type Config struct {
	Server  mcpserver.Config
	Verbose bool
	// Session names the background session that shell commands share.
	Session string
	// Idle ends a background, HTTP or A2A session that has had no call for so long.
	Idle time.Duration
	// Token, PublicHosts and MaxSessions guard the HTTP and A2A doors.
	Token       string
	PublicHosts []string
	MaxSessions int
	// File is where the settings file is looked for.
	File string

	settings []*setting
	warnings []string
}

// New returns the defaults, and adds a flag for each setting to flags.
func New(flags *pflag.FlagSet) *Config {
	c := &Config{Session: "default", Idle: 30 * time.Minute, MaxSessions: 32}
	c.Server.Tools = "auto"
	for _, s := range slices.Concat(
		coreSettings(c),
		networkSettings(c),
		researchSettings(c),
		workflowSettings(c),
		keySettings(c),
		memorySettings(c),
	) {
		c.settings = append(c.settings, &s)
		s.defaults = s.get()
		s.addFlag(flags)
	}
	return c
}

// Load settles each setting, once the flags have been parsed. After an error, those
// that could be read are set all the same.
func (c *Config) Load() error {
	savedErr := c.restoreVariables()
	c.locate()
	fileErr := c.readFile()
	for _, s := range c.settings {
		if value := os.Getenv(s.variable()); value != "" {
			s.values, s.source = s.split(value), fromVariable
		}
		if s.flagged != nil {
			s.values, s.source = s.flagged, fromFlag
		}
	}
	return cmp.Or(savedErr, fileErr, c.apply())
}

// locate finds the folders. With no home folder at all, as in some containers,
// state goes beside the temporary files.
func (c *Config) locate() {
	home, cache := os.Getenv("READBACK_HOME"), ""
	if home == "" {
		if base, err := os.UserConfigDir(); err == nil {
			home = filepath.Join(base, "readback")
		}
		if base, err := os.UserCacheDir(); err == nil {
			cache = filepath.Join(base, "readback")
		}
	}
	home = absolute(cmp.Or(home, filepath.Join(os.TempDir(), fmt.Sprintf("readback-home-%d", os.Getuid()))), "")
	c.Server.Home, c.Server.CacheDir = home, cmp.Or(cache, filepath.Join(home, "cache"))
	c.Server.DownloadDir = filepath.Join(home, "downloads")
	c.File = filepath.Join(home, "config.toml")
}

func (c *Config) apply() (first error) {
	for _, s := range c.settings {
		if s.source == fromDefault {
			continue
		}
		if s.isPath {
			base := ""
			if s.source == fromFile {
				base = filepath.Dir(c.File)
			}
			for i, path := range s.values {
				if s.isWord == nil || !s.isWord(path) {
					s.values[i] = absolute(path, base)
				}
			}
		}
		if err := s.set(s.values); err != nil {
			first = cmp.Or(first, fmt.Errorf("%s: %w", c.origin(s), err))
		}
	}
	if runtime.GOOS == "linux" && !c.IsGiven("download-dir") && c.Server.CDPURL == "" {
		if browser, err := cdp.Find(c.Server.ChromePath); err == nil {
			c.Server.DownloadDir = browser.SharedDir(c.Server.DownloadDir)
		}
	}
	return first
}

// origin names a setting as the user wrote it.
func (c *Config) origin(s *setting) string {
	switch s.source {
	case fromFile:
		return s.name + " in " + c.File
	case fromVariable:
		return s.variable()
	}
	return "--" + s.name
}

// absolute expands a leading ~, which no shell did for a file or an MCP client,
// and resolves the path against base or else the working folder.
func absolute(path, base string) string {
	if path == "" {
		return ""
	}
	if path == "~" || len(path) > 1 && path[0] == '~' && os.IsPathSeparator(path[1]) {
		if home, err := os.UserHomeDir(); err == nil {
			path = home + path[1:]
		}
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	if resolved, err := filepath.Abs(path); err == nil {
		return resolved
	}
	return path
}
