// Package clients connects MCP clients to Readback by editing their settings
// files, and leaves everything else in those files as it was.
package clients

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const serverName = "readback"

// Server is how a client should start Readback.
type Server struct {
	Command string
	// Flags follow "serve", each as one word. An existing entry keeps its other
	// flags, so that connecting again never drops a rule such as --allow-domain.
	Flags []string
	// Home, if set, is passed as READBACK_HOME: some clients hand on few variables.
	Home string
}

// Client is one program that speaks MCP.
type Client struct {
	Name, Title string
	// File is its settings file, or empty if there is none to edit.
	File string

	// section is the key that holds its servers.
	section string
	// typed clients want "type": "stdio".
	typed bool
	// Either its folder or its program shows that it is installed.
	folder, program string
}

// All returns the known clients, with their files for the current user.
func All() []Client {
	home, _ := os.UserHomeDir() // without one the paths are relative, which Apply refuses
	apps, _ := os.UserConfigDir()
	in := func(c Client, folder, file string) Client {
		c.folder, c.File = folder, filepath.Join(folder, file)
		return c
	}
	claudeDir, codexDir := os.Getenv("CLAUDE_CONFIG_DIR"), os.Getenv("CODEX_HOME")
	return []Client{
		{
			Name: "claude", Title: "Claude Code", section: "mcpServers", typed: true, program: "claude",
			folder: cmp.Or(claudeDir, filepath.Join(home, ".claude")), File: filepath.Join(cmp.Or(claudeDir, home), ".claude.json"),
		},
		in(Client{Name: "claude-desktop", Title: "Claude Desktop", section: "mcpServers"}, filepath.Join(apps, "Claude"), "claude_desktop_config.json"),
		in(Client{Name: "codex", Title: "Codex", section: "mcp_servers", program: "codex"}, cmp.Or(codexDir, filepath.Join(home, ".codex")), "config.toml"),
		in(Client{Name: "cursor", Title: "Cursor", section: "mcpServers", program: "cursor"}, filepath.Join(home, ".cursor"), "mcp.json"),
		in(Client{Name: "vscode", Title: "VS Code", section: "servers", typed: true, program: "code"}, filepath.Join(apps, "Code", "User"), "mcp.json"),
		in(Client{Name: "gemini", Title: "Gemini CLI", section: "mcpServers", program: "gemini"}, filepath.Join(home, ".gemini"), "settings.json"),
		{Name: "json", Title: "any other client", section: "mcpServers"},
	}
}

// Names returns the names of the known clients.
func Names() []string {
	var names []string
	for _, client := range All() {
		names = append(names, client.Name)
	}
	return names
}

// Named returns the client of that name.
func Named(name string) (Client, error) {
	if i := slices.Index(Names(), strings.ToLower(name)); i >= 0 {
		return All()[i], nil
	}
	return Client{}, fmt.Errorf("there is no client %q. Name one of %s", name, strings.Join(Names(), ", "))
}

// Installed reports whether the client seems to be on this machine.
func (c Client) Installed() bool {
	for _, path := range []string{c.File, c.folder} {
		if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) {
			return true
		}
	}
	_, err := exec.LookPath(c.program)
	return err == nil
}

// Block returns the settings that connect the client, in its file's format.
func (c Client) Block(server Server) (string, error) {
	block, _, err := c.edit(nil, server)
	return string(block), err
}

// format reads and changes one kind of settings file.
type format interface {
	decode(text []byte) (map[string]any, error)
	// set gives the key at path a value and changes no other byte.
	set(text []byte, path []string, value any) ([]byte, error)
}

func (c Client) format() format {
	if c.Name == "codex" {
		return tomlFormat{}
	}
	return jsonFormat{}
}
