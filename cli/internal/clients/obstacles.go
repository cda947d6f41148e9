package clients

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Obstacles says why the client, started in the folder dir, would not load its entry.
// It sees files only, and not rules that come from an account or the system's policies.
func (c Client) Obstacles(dir string) []string {
	entry := c.Entry()
	if entry == nil {
		return nil
	}
	var found []string
	node := c.entryIn(c.tree())
	if lookup(node, "enabled") == false || lookup(node, "disabled") == true {
		found = append(found, "the entry is disabled in "+c.File)
	}
	if c.obstacles != nil {
		found = append(found, c.obstacles(c, entry.Command, dir)...)
	}
	return found
}

// overridden names those of the files, the strongest first, whose entry wins over the client's.
func (c Client) overridden(files ...string) (found []string) {
	for _, file := range files {
		if file == c.File {
			break // the rest rank lower
		}
		if lookup(c.entryIn(c.read(file)), "command") != nil {
			found = append(found, fmt.Sprintf("the entry in %s takes its place; add --file to edit that one", file))
		}
	}
	return found
}

func namesUs(list any) bool {
	return slices.ContainsFunc(texts(list), func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), serverName) })
}

func claudeObstacles(c Client, command []string, dir string) []string {
	found := c.overridden(filepath.Join(dir, ".mcp.json"))
	project := lookup(c.tree(), "projects", filepath.ToSlash(dir))
	if c.entryIn(project) != nil {
		found = append(found, "this project has an entry of its own; run `claude mcp remove readback --scope local`")
	}
	if namesUs(lookup(project, "disabledMcpServers")) {
		found = append(found, "it is disabled for this project; enable it with /mcp")
	}
	if managed := filepath.Join(c.system, "managed-mcp.json"); exists(managed) {
		found = append(found, "only the servers in "+managed+" are loaded")
	}
	dropIns, _ := filepath.Glob(filepath.Join(c.system, "managed-settings.d", "*.json"))
	managed := append(dropIns, filepath.Join(c.system, "managed-settings.json"))
	own := []string{filepath.Join(c.folder, "settings.json"), filepath.Join(dir, ".claude", "settings.json"), filepath.Join(dir, ".claude", "settings.local.json")}

	byName := func(rule any) bool { return lookup(rule, "serverName") == serverName }
	byCommand := func(rule any) bool { return slices.Equal(texts(lookup(rule, "serverCommand")), command) }
	var allowed []any
	allowFile, managedOnly := "", false
	for _, file := range slices.Concat(managed, own) {
		settings, isManaged := c.read(file), slices.Contains(managed, file)
		if denied, _ := settings["deniedMcpServers"].([]any); slices.ContainsFunc(denied, byName) || slices.ContainsFunc(denied, byCommand) {
			found = append(found, "deniedMcpServers in "+file+" names it")
		}
		if strict := settings["strictPluginOnlyCustomization"]; isManaged && (strict == true || slices.Contains(texts(strict), "mcp")) {
			found = append(found, file+" allows only the servers of plugins")
		}
		managedOnly = managedOnly || isManaged && settings["allowManagedMcpServersOnly"] == true
		if rules, ok := settings["allowedMcpServers"].([]any); ok && (isManaged || !managedOnly) {
			allowed, allowFile = append(allowed, rules...), cmp.Or(allowFile, file)
		}
	}
	// Once a rule gives a command, a name no longer lets a local server in.
	admits := byName
	if slices.ContainsFunc(allowed, func(rule any) bool { return lookup(rule, "serverCommand") != nil }) {
		admits = byCommand
	}
	if allowFile != "" && !slices.ContainsFunc(allowed, admits) {
		found = append(found, "allowedMcpServers in "+allowFile+" leaves it out")
	}
	return found
}

func codexObstacles(c Client, command []string, dir string) (found []string) {
	if lookup(c.tree(), "projects", dir, "trust_level") == "trusted" {
		project := filepath.Join(dir, ".codex", "config.toml")
		if found = c.overridden(project); project != c.File && lookup(c.entryIn(c.read(project)), "enabled") == false {
			found = append(found, "the entry is disabled in "+project)
		}
	}
	file := filepath.Join(c.system, "requirements.toml")
	if requirements := c.read(file); requirements[c.section] != nil {
		identity := lookup(c.entryIn(requirements), "identity", "command")
		if identity != command[0] && lookup(identity, "executable") != command[0] {
			found = append(found, "mcp_servers in "+file+" does not allow "+command[0])
		}
	}
	return found
}

func cursorObstacles(c Client, _ []string, dir string) []string {
	return c.overridden(filepath.Join(dir, ".cursor", "mcp.json"))
}

func vscodeObstacles(c Client, _ []string, _ string) []string {
	file := filepath.Join(c.folder, "settings.json")
	settings := c.read(file)
	if access := settings["chat.mcp.access"]; access == "none" || access == "registry" {
		return []string{fmt.Sprintf("chat.mcp.access is %q in %s", access, file)}
	}
	if settings["chat.mcp.enabled"] == false {
		return []string{"chat.mcp.enabled is false in " + file}
	}
	return nil
}

func geminiObstacles(c Client, _ []string, dir string) []string {
	system := cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), filepath.Join(c.system, "settings.json"))
	defaults := cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"), filepath.Join(filepath.Dir(system), "system-defaults.json"))
	project := filepath.Join(dir, ".gemini", "settings.json")
	found := c.overridden(system, project)
	for _, file := range slices.Compact([]string{system, defaults, filepath.Join(c.folder, "settings.json"), project}) {
		rules := c.read(file)["mcp"]
		if allowed := lookup(rules, "allowed"); allowed != nil && !namesUs(allowed) {
			found = append(found, "mcp.allowed in "+file+" leaves it out")
		}
		if namesUs(lookup(rules, "excluded")) {
			found = append(found, "mcp.excluded in "+file+" names it")
		}
	}
	if lookup(c.read(filepath.Join(c.folder, "mcp-server-enablement.json")), serverName, "enabled") == false {
		found = append(found, "it is disabled; run `gemini mcp enable readback`")
	}
	return found
}
