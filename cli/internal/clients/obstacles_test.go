package clients

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestObstacles(t *testing.T) {
	const entry = `{"mcpServers":{"readback":{"command":"other"}}}`
	for _, c := range []struct{ client, file, content, want string }{
		{"claude", "system/managed-mcp.json", `{"mcpServers":{}}`, "only the servers in"},
		{"claude", "system/managed-settings.d/a.json", `{"allowedMcpServers":[]}`, "leaves it out"},
		{"claude", "system/managed-settings.json", `{"allowedMcpServers":[{"serverCommand":["/bin/readback","serve"]}]}`, ""},
		{"claude", "system/managed-settings.json", `{"strictPluginOnlyCustomization":["mcp"]}`, "plugins"},
		{"claude", "project/.mcp.json", entry, "takes its place"},
		{"codex", "system/requirements.toml", "[mcp_servers.other.identity]\ncommand = 'x'", "does not allow"},
		{"codex", "system/requirements.toml", "[mcp_servers.readback.identity]\ncommand = '/bin/readback'", ""},
		{"codex", "project/.codex/config.toml", "[mcp_servers.readback]\ncommand = 'untrusted'", ""},
		{"cursor", "user/settings", `{"mcpServers":{"readback":{"disabled":true}}}`, "disabled"},
		{"cursor", "project/.cursor/mcp.json", entry, "takes its place"},
		{"vscode", "user/settings.json", `{"chat.mcp.access": "none", /* off */}`, "chat.mcp.access"},
		{"gemini", "system/settings.json", entry, "takes its place"},
		{"gemini", "system/system-defaults.json", `{"mcp":{"excluded":["Readback"]}}`, "mcp.excluded"},
		{"gemini", "project/.gemini/settings.json", `{"mcp":{"allowed":["readback"]}}`, ""},
	} {
		root, target := t.TempDir(), client(t, c.client, "")
		target.system, target.folder, target.File = filepath.Join(root, "system"), filepath.Join(root, "user"), filepath.Join(root, "user", "settings")
		write(t, filepath.Join(root, c.file), c.content)
		if _, err := target.Apply(Server{Command: "/bin/readback"}); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(target.Obstacles(filepath.Join(root, "project")), "; "); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s with %s: got %q, want %q", c.client, c.content, got, c.want)
		}
	}
}

func TestClaudeDesktopsPackagedInstall(t *testing.T) {
	apps, local := t.TempDir(), t.TempDir()
	plain, packaged := filepath.Join(apps, "Claude"), filepath.Join(local, "Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming", "Claude")
	for _, step := range []struct{ file, want string }{
		{filepath.Join(local, "Packages", "Other_1", "x"), plain},
		{filepath.Join(packaged, "x"), packaged},
		{filepath.Join(plain, claudeDesktopFile), plain},
		{filepath.Join(packaged, claudeDesktopFile), packaged},
	} {
		write(t, step.file, "")
		if got := claudeDesktopDir(apps, local); got != step.want {
			t.Errorf("with %s: got %s", step.file, got)
		}
	}
}
