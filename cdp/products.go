package cdp

import (
	"path/filepath"
	"strings"
)

// product is a browser and the places where each system keeps it.
type product struct {
	name     string
	marks    []string // parts of its paths, desktop file, bundle id or ProgId
	commands []string // on Linux, in PATH or /snap/bin
	linux    string   // where its package puts it
	flatpak  string
	mac      string // the application's name
	windows  string // under Program Files or the user's local application data

	linuxData, macData, windowsData string // its everyday user-data folder
}

// products are in order of preference, after the user's default browser.
var products = []product{
	{
		name: "Chrome", marks: []string{"chrome"},
		commands: []string{"google-chrome", "google-chrome-stable", "google-chrome-beta", "google-chrome-unstable", "chrome"},
		linux:    "/opt/google/chrome/chrome", flatpak: "com.google.Chrome",
		mac: "Google Chrome", windows: "Google/Chrome/Application/chrome.exe",
		linuxData: "google-chrome", macData: "Google/Chrome", windowsData: "Google/Chrome/User Data",
	},
	{
		name: "Chromium", marks: []string{"chromium"},
		commands: []string{"chromium", "chromium-browser"},
		linux:    "/usr/bin/chromium", flatpak: "org.chromium.Chromium",
		mac: "Chromium", windows: "Chromium/Application/chrome.exe",
		linuxData: "chromium", macData: "Chromium", windowsData: "Chromium/User Data",
	},
	{
		name: "Edge", marks: []string{"msedge", "microsoft-edge", "microsoft edge", "microsoft.edge"},
		commands: []string{"microsoft-edge", "microsoft-edge-stable", "microsoft-edge-beta", "microsoft-edge-dev"},
		linux:    "/opt/microsoft/msedge/msedge", flatpak: "com.microsoft.Edge",
		mac: "Microsoft Edge", windows: "Microsoft/Edge/Application/msedge.exe",
		linuxData: "microsoft-edge", macData: "Microsoft Edge", windowsData: "Microsoft/Edge/User Data",
	},
	{
		name: "Brave", marks: []string{"brave"},
		commands: []string{"brave-browser", "brave-browser-stable", "brave"},
		linux:    "/opt/brave.com/brave/brave", flatpak: "com.brave.Browser",
		mac: "Brave Browser", windows: "BraveSoftware/Brave-Browser/Application/brave.exe",
		linuxData: "BraveSoftware/Brave-Browser", macData: "BraveSoftware/Brave-Browser", windowsData: "BraveSoftware/Brave-Browser/User Data",
	},
}

// productOf recognises a browser by a path or an id, or returns nil. The file's
// name counts before its folders, and Chrome last: Chromium's file is "chrome" too.
func productOf(id string) *product {
	id = strings.ToLower(id)
	var found *product
	for i := range products {
		for _, mark := range products[i].marks {
			if strings.Contains(filepath.Base(id), mark) || found == &products[0] && strings.Contains(id, mark) {
				found = &products[i]
			}
		}
	}
	return found
}

// isEverydayProfile reports whether dir is the default user-data folder of a product.
func (m machine) isEverydayProfile(dir string) bool {
	for _, p := range products {
		var everyday string
		switch m.os {
		case "darwin":
			everyday = filepath.Join(m.home, "Library", "Application Support", p.macData)
		case "windows":
			everyday = filepath.Join(m.getenv("LOCALAPPDATA"), p.windowsData)
		default:
			everyday = filepath.Join(m.configHome(), p.linuxData)
		}
		if sameFile(dir, everyday) {
			return true
		}
	}
	return false
}
