package cdp

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// defaultBrowser returns the system's id for what opens https links, or "".
func (m machine) defaultBrowser() string {
	switch m.os {
	case "windows":
		return registeredBrowser()
	case "darwin":
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		plist := filepath.Join(m.home, "Library/Preferences/com.apple.LaunchServices/com.apple.launchservices.secure.plist")
		out, _ := exec.CommandContext(ctx, m.root+"/usr/bin/plutil", "-convert", "json", "-o", "-", plist).Output()
		return launchServicesHandler(out)
	}
	// These are the files that xdg-settings reads; running it takes as long as
	// starting the browser.
	dirs := append([]string{m.configHome()}, filepath.SplitList(cmp.Or(m.getenv("XDG_CONFIG_DIRS"), m.root+"/etc/xdg"))...)
	dirs = append(dirs, filepath.Join(m.home, ".local/share/applications"), m.root+"/usr/share/applications")
	var names []string
	for desktop := range strings.SplitSeq(strings.ToLower(m.getenv("XDG_CURRENT_DESKTOP")), ":") {
		names = append(names, desktop+"-mimeapps.list")
	}
	names = append(names, "mimeapps.list")
	for _, dir := range dirs {
		for _, name := range names {
			list, _ := os.ReadFile(filepath.Join(dir, name))
			if id := mimeappsHandler(string(list)); id != "" {
				return id
			}
		}
	}
	return m.getenv("BROWSER")
}

func mimeappsHandler(list string) string {
	section := ""
	for line := range strings.Lines(list) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			section = line
		}
		key, value, _ := strings.Cut(line, "=")
		if section == "[Default Applications]" && strings.TrimSpace(key) == "x-scheme-handler/https" {
			first, _, _ := strings.Cut(value, ";")
			return strings.TrimSpace(first)
		}
	}
	return ""
}

func launchServicesHandler(plistJSON []byte) string {
	var plist struct {
		LSHandlers []struct{ LSHandlerURLScheme, LSHandlerRoleAll string }
	}
	_ = json.Unmarshal(plistJSON, &plist) // no list, no default
	for _, h := range plist.LSHandlers {
		if h.LSHandlerURLScheme == "https" {
			return h.LSHandlerRoleAll
		}
	}
	return ""
}
