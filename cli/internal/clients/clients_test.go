package clients

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var server = Server{Command: `/opt/r "b"/readback`}

func client(t testing.TB, name, content string) Client {
	t.Helper()
	c, err := Named(name)
	if err != nil {
		t.Fatal(err)
	}
	c.File = filepath.Join(t.TempDir(), "settings")
	if err := os.WriteFile(c.File, []byte(content), 0o640); err != nil {
		t.Fatal(err)
	}
	return c
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestApplyKeepsEverythingElse(t *testing.T) {
	const command = `"/opt/r \"b\"/readback"`
	for name, c := range map[string]struct{ client, before, after string }{
		"empty file": {"cursor", "", "{\n  \"mcpServers\": {\n    \"readback\": {\n      \"command\": " + command + ",\n      \"args\": [\"serve\"]\n    }\n  }\n}\n"},
		"mark, CRLF, tabs, comments and trailing commas": {
			"gemini",
			"\ufeff// mine\r\n{\r\n\t\"n\": 1.0,\r\n\t\"mcpServers\": {\r\n\t\t\"a\": {}, // old\r\n\t},\r\n}",
			"\ufeff// mine\r\n{\r\n\t\"n\": 1.0,\r\n\t\"mcpServers\": {\r\n\t\t\"a\": {}, // old\r\n\t\t\"readback\": {\r\n\t\t\t\"command\": " + command + ",\r\n\t\t\t\"args\": [\"serve\"]\r\n\t\t},\r\n\t},\r\n}",
		},
		"an entry keeps its rules": {
			"cursor",
			`{"mcpServers":{"readback":{"command":"uvx" /* c */,"args":["readback","serve","--block-loopback"],"env":{"A":"b"}}}}`,
			`{"mcpServers":{"readback":{"command":` + command + ` /* c */,"args":["serve", "--block-loopback"],"env":{"A":"b"}}}}`,
		},
		"new table": {
			"codex",
			"note = \"\"\"\r\n[mcp_servers.readback]\r\n\"\"\" # text",
			"note = \"\"\"\r\n[mcp_servers.readback]\r\n\"\"\" # text\r\n\r\n[mcp_servers.readback]\r\ncommand = " + command + "\r\nargs = [\"serve\"]\r\n",
		},
		"existing table": {
			"codex",
			"[mcp_servers.\"readback\"] # ours\n  command = 'a#b' # why\n\n[other]\ncommand = 'x'\n",
			"[mcp_servers.\"readback\"] # ours\n  command = " + command + " # why\nargs = [\"serve\"]\n\n[other]\ncommand = 'x'\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			target := client(t, c.client, c.before)
			outcome, err := target.Apply(server)
			if err != nil {
				t.Fatal(err)
			}
			if got := read(t, target.File); got != c.after {
				t.Errorf("got  %q\nwant %q", got, c.after)
			}
			if got := read(t, outcome.Backup); got != c.before {
				t.Errorf("the backup holds %q", got)
			}
			if again, err := target.Apply(server); err != nil || again.Changed {
				t.Errorf("applying again: %+v, %v", again, err)
			}
		})
	}
}

func TestANewFlagReplacesOnlyItsNamesake(t *testing.T) {
	target := client(t, "cursor", `{"mcpServers":{"readback":{"args":["serve","--tools","all","--allow-domain","a.test","--allow-domain=b.test"]}}}`)
	flagged := Server{Command: "readback", Flags: []string{"--tools=lean", "--require-confirm-submit"}}
	outcome, err := target.Apply(flagged)
	const want = `["serve", "--allow-domain", "a.test", "--allow-domain=b.test", "--tools=lean", "--require-confirm-submit"]`
	if got := read(t, target.File); err != nil || !strings.Contains(got, want) || strings.Join(outcome.Kept, " ") != "--allow-domain" {
		t.Errorf("got %s, %+v, %v", got, outcome, err)
	}
	if again, err := target.Apply(flagged); err != nil || again.Changed {
		t.Errorf("applying again: %+v, %v", again, err)
	}
}

func TestApplyRefusesWhatItCannotKeep(t *testing.T) {
	for _, c := range []struct{ client, content, want string }{
		{"cursor", "{\n\"a\": 1\n\"b\": 2}", "line 3"},
		{"cursor", `[]`, "JSON object"},
		{"cursor", `{"mcpServers": ["a"]}`, "named entries"},
		{"cursor", `{"mcpServers": {"readback": {"url": "http://localhost/mcp"}}}`, "at a URL"},
		{"codex", "a = 1\nb =\n", "line 2"},
		{"codex", "mcp_servers = { other = { command = 'x' } }\n", "edited safely"},
		{"codex", "[mcp_servers]\nreadback = { command = 'x', env = { A = 'b' } }\n", "edited safely"},
	} {
		target := client(t, c.client, c.content)
		if _, err := target.Apply(server); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.content, err, c.want)
		}
		if got := read(t, target.File); got != c.content {
			t.Errorf("%q became %q", c.content, got)
		}
	}
}

func TestApplyKeepsLinkModeEncodingAndOlderBackups(t *testing.T) {
	codec := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	original, _ := codec.NewEncoder().String(`{"é": 1}`)
	target := client(t, "vscode", original)
	linked := target.File
	target.File += ".link"
	if err := os.Symlink(linked, target.File); err != nil {
		t.Fatal(err)
	}
	first, err := target.Apply(server)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := target.Apply(Server{Command: "moved", Env: map[string]string{"READBACK_HOME": "/h"}}); err != nil {
		t.Fatal(err)
	}
	text, err := codec.NewDecoder().String(read(t, linked))
	if err != nil || !strings.HasPrefix(text, `{"é": 1,`) || !strings.Contains(text, `"READBACK_HOME": "/h"`) {
		t.Errorf("got %q, %v", text, err)
	}
	if info, _ := os.Stat(linked); info.Mode().Perm() != 0o640 || read(t, first.Backup) != original {
		t.Errorf("mode %v, first backup %q", info.Mode(), read(t, first.Backup))
	}
}

// FuzzEdit checks that a file with no entry of ours only ever gains bytes.
func FuzzEdit(f *testing.F) {
	f.Add("{/*a*/\"mcpServers\":{\"b\":[1,],},//c\n}", false)
	f.Add("a = [\n1, # b\n]\n[mcp_servers.c]\n", true)
	f.Fuzz(func(t *testing.T, text string, isTOML bool) {
		c := Client{Name: "cursor", section: "mcpServers"}
		if isTOML {
			c = Client{Name: "codex", section: "mcp_servers"}
		}
		edited, _, err := c.edit([]byte(text), server)
		if err != nil || strings.Contains(text, serverName) || strings.Contains(text, "null") {
			return
		}
		rest := edited
		for _, b := range []byte(text) {
			var found bool
			if _, rest, found = bytes.Cut(rest, []byte{b}); !found {
				t.Fatalf("%q lost something in %q", text, edited)
			}
		}
	})
}
