//go:build unix

package cdp

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeProgram(t *testing.T, path, content string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o755))
	return path
}

// wantError checks that err is an [*Error] with that code and those words.
func wantError(t *testing.T, err error, code string, words ...string) {
	t.Helper()
	if e, ok := errors.AsType[*Error](err); !ok || e.Code != code {
		t.Fatalf("got %#v, want code %s", err, code)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q does not say %q", err, word)
		}
	}
}

func TestDiscovery(t *testing.T) {
	const (
		mimeapps    = "home/.config/mimeapps.list"
		prefers     = "[Added Associations]\nx-scheme-handler/https=chromium.desktop\n[Default Applications]\nx-scheme-handler/https="
		flatpak     = "home/.local/share/flatpak/exports/bin/com.google.Chrome"
		snapStub    = "#!/bin/sh\nexec /snap/bin/chromium \"$@\""
		macEdge     = "home/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"
		windowsEdge = "c/Program Files (x86)/Microsoft/Edge/Application/msedge.exe"
		macBrave    = "Applications/Brave Browser.app/Contents/MacOS/Brave Browser"
	)
	type files map[string]string
	for name, c := range map[string]struct {
		os, given string
		files     files
		want      Installation // with a path under the root
		fails     string
	}{
		"nothing":            {fails: "--chrome-path"},
		"Chrome comes first": {files: files{"bin/chromium": "", "opt/google/chrome/chrome": ""}, want: Installation{Name: "Chrome", Path: "opt/google/chrome/chrome"}},
		"the user's default": {files: files{"bin/google-chrome": "", "bin/brave-browser": "", "bin/chromium": "", mimeapps: prefers + "brave-browser.desktop;"}, want: Installation{Name: "Brave", Path: "bin/brave-browser"}},
		"default is Firefox": {files: files{"bin/microsoft-edge": "", mimeapps: prefers + "firefox.desktop"}, want: Installation{Name: "Edge", Path: "bin/microsoft-edge"}},
		"WSL with both":      {files: files{"windows/chrome.exe": "MZ", "windows/google-chrome": "#!/bin/sh\n/mnt/c/chrome.exe", "bin/chromium": ""}, want: Installation{Name: "Chromium", Path: "bin/chromium"}},
		"WSL without Linux":  {files: files{"mnt/c/Program Files/Google/Chrome/Application/chrome.exe": "MZ"}, fails: "inside WSL"},
		"given a .exe":       {given: "chrome.exe", files: files{"windows/chrome.exe": "MZ"}, fails: "Windows browser"},
		"snap":               {files: files{"snap/bin/brave": ""}, want: Installation{Name: "Brave", Path: "snap/bin/brave", snap: "brave"}},
		"snap's wrapper":     {files: files{"bin/chromium-browser": snapStub, "snap/bin/chromium": ""}, want: Installation{Name: "Chromium", Path: "bin/chromium-browser", snap: "chromium"}},
		"wrapper, no snap":   {files: files{"bin/chromium-browser": snapStub}, fails: "was found"},
		"only a Flatpak":     {files: files{flatpak: ""}, want: Installation{Name: "Chrome", Path: flatpak, flatpak: "com.google.Chrome"}},
		"Flatpak comes last": {files: files{flatpak: "", "bin/brave": ""}, want: Installation{Name: "Brave", Path: "bin/brave"}},
		"given a command":    {given: "thorium", files: files{"bin/thorium": "", "bin/chromium": ""}, want: Installation{Name: "thorium", Path: "bin/thorium"}},
		"given a wrong path": {given: "/no/such/chrome", files: files{"bin/chromium": ""}, fails: "/no/such/chrome"},
		"given a Mac app":    {os: "darwin", given: "~/Applications/Microsoft Edge.app/", files: files{macEdge: ""}, want: Installation{Name: "Edge", Path: macEdge}},
		"macOS default": {os: "darwin", want: Installation{Name: "Brave", Path: macBrave}, files: files{macEdge: "", macBrave: "",
			"usr/bin/plutil": "#!/bin/sh\necho '{\"LSHandlers\":[{\"LSHandlerURLScheme\":\"https\",\"LSHandlerRoleAll\":\"com.brave.browser\"}]}'"}},
		"Windows, few variables": {os: "windows", files: files{windowsEdge: "MZ"}, want: Installation{Name: "Edge", Path: windowsEdge}},
		"Windows":                {os: "windows", files: files{"local/Chromium/Application/chrome.exe": "MZ"}, want: Installation{Name: "Chromium", Path: "local/Chromium/Application/chrome.exe"}},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			for file, content := range c.files {
				writeProgram(t, filepath.Join(root, file), content)
			}
			env := map[string]string{"PATH": root + "/windows:.:" + root + "/bin", "LOCALAPPDATA": root + "/local", "SystemDrive": "/c"}
			m := machine{os: c.os, root: root, home: root + "/home", getenv: func(name string) string { return env[name] }}
			if m.os == "" {
				m.os = "linux"
			}
			got, err := m.find(c.given)
			if c.fails != "" {
				wantError(t, err, codeNoChrome, c.fails)
				return
			}
			must(t, err)
			if c.want.Path = filepath.Join(root, c.want.Path); got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}

func TestASnapSharesOnlyVisibleFolders(t *testing.T) {
	m := machine{os: "linux", home: "/home/ada"}
	for dir, want := range map[string]string{
		"/home/ada/.config/readback/downloads": "/home/ada/snap/chromium/common/readback/downloads",
		"/tmp/files":                           "/home/ada/snap/chromium/common/readback/files",
		"/home/ada/work/.out":                  "/home/ada/work/.out",
		"/media/stick":                         "/media/stick",
	} {
		if got := m.sharedDir(Installation{snap: "chromium"}, dir); got != want || m.sharedDir(Installation{}, dir) != dir {
			t.Errorf("%s: got %s", dir, got)
		}
	}
}

func FuzzDefaultBrowser(f *testing.F) {
	f.Add("[Default Applications]\nx-scheme-handler/https=a.desktop;b.desktop")
	f.Fuzz(func(t *testing.T, list string) {
		if id := mimeappsHandler(list); !strings.Contains(list, id) || strings.ContainsAny(id, ";\n") {
			t.Errorf("got %q", id)
		}
	})
}
