package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func load(t *testing.T, file string, args ...string) (*Config, error) {
	t.Helper()
	home := t.TempDir()
	t.Setenv("READBACK_HOME", home)
	if err := os.WriteFile(filepath.Join(home, "config.toml"), []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	c := New(flags)
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	return c, c.Load()
}

func mustLoad(t *testing.T, file string, args ...string) *Config {
	t.Helper()
	c, err := load(t, file, args...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestFlagsOverVariablesOverFile(t *testing.T) {
	t.Setenv("READBACK_TOOLS", "core")
	t.Setenv("READBACK_ALLOW_DOMAIN", "b.test, c.test")
	t.Setenv("READBACK_HEADED", "yes")
	c := mustLoad(t, "\ufeffversion = 1\r\ntools = 'all'\r\nallow_domain = ['a.test']\r\nupload-dir = 'files'\r\n",
		"--tools", "lean", "--headed=false", "--allow-private", "--allow-private=nas")
	s := c.Server
	if s.Tools != "lean" || s.Headed || !slices.Equal(s.Network.AllowDomains, []string{"b.test", "c.test"}) ||
		!slices.Equal(s.Network.AllowPrivate, []string{"*", "nas"}) || !slices.Equal(s.UploadDirs, []string{filepath.Join(s.Home, "files")}) {
		t.Errorf("got %+v", s)
	}
}

func TestTrueFalseAndPathsMeanWhatTheySay(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	for _, c := range []struct{ file, name, want string }{
		{"allow-private = true", "allow-private", "*"},
		{"allow-private = '1'", "allow-private", "*"},
		{"allow-private = false", "allow-private", ""},
		{"trace = false", "trace", "off"},
		{"trace = 'off'", "trace", "off"},
		{"trace = true", "trace", ""},
		{"trace = '~/calls.jsonl'", "trace", "/home/ada/calls.jsonl"},
		{"chrome-path = '~/bin/chrome'", "chrome-path", "/home/ada/bin/chrome"},
		{"chrome-path = 'chromium'", "chrome-path", "chromium"},
	} {
		if got := strings.Join(mustLoad(t, c.file).find(c.name).get(), ","); got != c.want {
			t.Errorf("%s gives %q, want %q", c.file, got, c.want)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"allow-domian = 'a'":                     `"allow-domian": did you mean "allow-domain"?`,
		"[network]\nproxy = 'a'":                 `no setting "network"`,
		"headed = 'perhaps'":                     `headed in `,
		"tools = ['a', 'b']":                     "one value",
		"\n\ntools = lean":                       "line 3",
		"version = 2":                            "upgrade",
		"allow-domain = 'a'\nallow_domain = 'b'": "set twice",
	} {
		if _, err := load(t, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
	if _, err := load(t, "", "--allow-domain", ""); err == nil {
		t.Error("an empty --allow-domain allows everything")
	}
	t.Setenv("READBACK_ALLOW_DOMAINS", "a.test")
	if stray := mustLoad(t, "").StrayVariables(); len(stray) != 1 || !strings.Contains(stray[0], "READBACK_ALLOW_DOMAIN?") {
		t.Errorf("got %q", stray)
	}
}

func TestSecretsAreNotShown(t *testing.T) {
	c := mustLoad(t, "", "--token", "s3cret", "--proxy", "http://me:s3cret@proxy.test", "--cdp-url", "wss://far.test/?key=s3cret")
	for _, entry := range c.Entries() {
		if strings.Contains(entry.Value, "s3cret") {
			t.Errorf("%s shows %s", entry.Name, entry.Value)
		}
	}
	if launch, err := c.LaunchFor("codex"); err == nil {
		t.Errorf("passed on %+v", launch)
	}
}

func TestACommandNeverRunsUnderLooserRules(t *testing.T) {
	for _, c := range []struct {
		session, command string
		admitted         bool
	}{
		{"", "--verbose --tools=all", true},
		{"--allow-domain=a,b", "--allow-domain=b,a", true},
		{"--allow-domain=a --block-loopback --headed", "", true},
		{"", "--allow-domain=a", false},
		{"", "--block-loopback", false},
		{"--allow-domain=a,b", "--allow-domain=a", false},
		{"--allow-private", "", false},
		{"--upload-dir=/a", "", false},
		{"--insecure-host=a", "", false},
		{"", "--allow-private", false},
	} {
		session := New(pflag.NewFlagSet("", pflag.ContinueOnError))
		if err := session.Adopt(mustLoad(t, "", strings.Fields(c.session)...).Given()); err != nil {
			t.Fatal(err)
		}
		if err := session.Admit(mustLoad(t, "", strings.Fields(c.command)...).Given()); (err == nil) != c.admitted {
			t.Errorf("session %q, command %q: %v", c.session, c.command, err)
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add("allow_domain = ['a']\nheaded = true\nidle = '5m'")
	f.Fuzz(func(t *testing.T, file string) {
		c := New(pflag.NewFlagSet("", pflag.ContinueOnError))
		if c.parseFile([]byte(file)) != nil || c.apply() != nil {
			return
		}
		session := New(pflag.NewFlagSet("", pflag.ContinueOnError))
		if err := session.Adopt(c.Given()); err != nil {
			t.Fatalf("a session cannot take the settings of %q: %v", file, err)
		}
	})
}
