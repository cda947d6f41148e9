package clients

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// All returns the known clients, with their files for the current user.
func All() []Client {
	home, _ := os.UserHomeDir() // without one the paths are relative, which Apply refuses
	apps, _ := os.UserConfigDir()
	in := func(c Client, folder, file string) Client {
		c.folder, c.File = folder, filepath.Join(folder, file)
		return c
	}
	claudeDir := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	return []Client{
		{
			Name: "claude", Title: "Claude Code", section: "mcpServers", typed: true, program: "claude", reference: "${%s}",
			folder: claudeDir, File: claudeFile(claudeDir, home), obstacles: claudeObstacles,
			system: systemDir("/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`),
		},
		in(Client{Name: "claude-desktop", Title: "Claude Desktop", section: "mcpServers"},
			claudeDesktopDir(apps, os.Getenv("LOCALAPPDATA")), claudeDesktopFile),
		in(Client{
			Name: "codex", Title: "Codex", section: "mcp_servers", program: "codex", forwards: "env_vars", obstacles: codexObstacles,
			system: systemDir("/etc/codex", "/etc/codex", `C:\ProgramData\OpenAI\Codex`),
		}, cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex")), "config.toml"),
		in(Client{Name: "cursor", Title: "Cursor", section: "mcpServers", program: "cursor", reference: "${env:%s}", obstacles: cursorObstacles},
			filepath.Join(home, ".cursor"), "mcp.json"),
		in(Client{Name: "vscode", Title: "VS Code", section: "servers", typed: true, program: "code", reference: "${env:%s}", obstacles: vscodeObstacles},
			filepath.Join(apps, "Code", "User"), "mcp.json"),
		in(Client{
			Name: "gemini", Title: "Gemini CLI", section: "mcpServers", program: "gemini", reference: "${%s}", obstacles: geminiObstacles,
			system: systemDir("/etc/gemini-cli", "/Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`),
		}, filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home), ".gemini"), "settings.json"),
		{Name: "json", Title: "any other client", section: "mcpServers"},
	}
}

func systemDir(linux, mac, windows string) string {
	return cmp.Or(map[string]string{"darwin": mac, "windows": windows}[runtime.GOOS], linux)
}

// claudeFile prefers the file of early versions, as Claude Code does.
func claudeFile(dir, home string) string {
	if early := filepath.Join(dir, ".config.json"); exists(early) {
		return early
	}
	return filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), home), ".claude.json")
}

const claudeDesktopFile = "claude_desktop_config.json"

// claudeDesktopDir knows the packaged install on Windows. It sees a private copy of
// the roaming folder laid over the real one, whose file it reads only if the copy has none.
func claudeDesktopDir(apps, localApps string) string {
	plain := filepath.Join(apps, "Claude")
	if localApps == "" {
		return plain
	}
	var dirs []string
	packages, _ := os.ReadDir(filepath.Join(localApps, "Packages"))
	for _, p := range packages {
		if ours, _ := filepath.Match("Claude_*", p.Name()); ours {
			dirs = append(dirs, filepath.Join(localApps, "Packages", p.Name(), "LocalCache", "Roaming", "Claude"))
		}
	}
	dirs = append(dirs, plain)
	return dirs[max(0, slices.IndexFunc(dirs, func(dir string) bool { return exists(filepath.Join(dir, claudeDesktopFile)) }))]
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
