//go:build interop && linux

package main

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

// offline runs a program in home/project, with no network and only the given variables.
func offline(t *testing.T, home string, env []string, words ...string) (string, error) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "unshare", append([]string{"--net", "--map-root-user"}, words...)...)
	command.Dir = filepath.Join(home, "project")
	command.Env = append([]string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "DISABLE_TELEMETRY=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"}, env...)
	output, err := command.CombinedOutput()
	return string(output), err
}

// writeFiles puts files under home, which their text calls $HOME.
func writeFiles(t *testing.T, home string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(home, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(strings.ReplaceAll(content, "$HOME", home)), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

// The real programs are the judge of whether setup may say "connected".
func TestInteropClientsLoadTheEntryExactlyIfSetupSaysSo(t *testing.T) {
	modules := filepath.Join(testkit.NPM(t, "clients"), "node_modules")
	claude, _ := filepath.Glob(filepath.Join(modules, "@anthropic-ai", "claude-code-linux-*", "claude"))
	if len(claude) == 0 {
		t.Fatal("Claude Code has no program for this machine")
	}
	type files = map[string]string
	const trusted = `{"$HOME/project":"TRUST_FOLDER"}`
	programs := map[string]struct {
		words  []string
		files  files
		loaded string
	}{
		"claude": {claude[:1], files{".claude.json": `{"projects":{"$HOME/project":{"hasTrustDialogAccepted":true}}}`}, `readback: .* serve --require-confirm-submit .*Connected`},
		"codex":  {[]string{filepath.Join(modules, ".bin", "codex")}, files{".codex/config.toml": ""}, `readback .* serve --require-confirm-submit .* enabled`},
		"gemini": {
			[]string{filepath.Join(modules, ".bin", "gemini")}, files{".gemini/trustedFolders.json": trusted, "moved/.gemini/trustedFolders.json": trusted},
			`readback: .* serve --require-confirm-submit .*Connected`,
		},
	}
	for name, c := range map[string]struct {
		files    files
		variable string
		loads    bool
	}{
		"claude":                {loads: true},
		"claude, earlier file":  {files: files{".claude/.config.json": programs["claude"].files[".claude.json"]}, loads: true},
		"claude, allowed":       {files: files{".claude/settings.json": `{"allowedMcpServers":[{"serverName":"readback"}]}`}, loads: true},
		"claude, not allowed":   {files: files{".claude/settings.json": `{"allowedMcpServers":[{"serverName":"readback"},{"serverCommand":["other"]}]}`}},
		"claude, denied":        {files: files{".claude/settings.json": `{"deniedMcpServers":[{"serverName":"readback"}]}`}},
		"claude, disabled here": {files: files{".claude.json": `{"projects":{"$HOME/project":{"hasTrustDialogAccepted":true,"disabledMcpServers":["readback"]}}}`}},
		"codex":                 {loads: true},
		"codex, disabled":       {files: files{".codex/config.toml": "[mcp_servers.readback]\ncommand = 'x'\nenabled = false\n"}},
		"gemini, moved":         {variable: "GEMINI_CLI_HOME=$HOME/moved", loads: true},
		"gemini, not allowed":   {files: files{".gemini/settings.json": `{"mcp":{"allowed":["other"]}}`}},
		"gemini, disabled":      {files: files{".gemini/mcp-server-enablement.json": `{"readback":{"enabled":false}}`}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			client, _, _ := strings.Cut(name, ",")
			program, home := programs[client], t.TempDir()
			for _, some := range []files{{"project/README": ""}, program.files, c.files} {
				writeFiles(t, home, some)
			}
			env := strings.Fields(strings.ReplaceAll(c.variable, "$HOME", home))
			said, err := offline(t, home, append(env, "READBACK_REQUIRE_CONFIRM_SUBMIT=true", "READBACK_BRAVE_KEY=key"), binary(t), "setup", client, "--apply")
			if strings.Contains(said, ": connected") != c.loads || (err == nil) != c.loads {
				t.Errorf("setup said: %s (%v)", said, err)
			}
			listed, err := offline(t, home, env, append(program.words[:1:1], "mcp", "list")...)
			if err != nil || regexp.MustCompile(program.loaded).MatchString(listed) != c.loads {
				t.Errorf("the client listed: %s (%v)", listed, err)
			}
		})
	}
}

// callUnderCursor starts the entry in Cursor's file as an MCP SDK does, and calls one tool.
func callUnderCursor(t *testing.T, home, params string) string {
	t.Helper()
	var file struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
			Env     map[string]string
		}
	}
	if err := json.Unmarshal([]byte(contentOf(t, home, ".cursor", "mcp.json")), &file); err != nil {
		t.Fatal(err)
	}
	entry := file.MCPServers["readback"]
	server := exec.Command(entry.Command, entry.Args...)
	server.Env = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}
	for name, value := range entry.Env {
		server.Env = append(server.Env, name+"="+value)
	}
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = in.Write([]byte(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":` + params + "}\n"))
	var reply json.RawMessage
	replies := json.NewDecoder(out)
	if err := cmp.Or(replies.Decode(&reply), replies.Decode(&reply), in.Close(), server.Wait()); err != nil {
		t.Fatal(err)
	}
	return string(reply)
}
