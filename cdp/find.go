package cdp

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Installation is a browser on this machine.
type Installation struct {
	// Name is Chrome, Chromium, Edge or Brave, or the file's name if it is none of them.
	Name string
	// Path is its executable.
	Path string

	snap, flatpak string // the package's name, if it is one
}

// Find returns the browser at path, which may also be a command in PATH or a
// macOS application. Given "", it looks for the user's default browser and then
// for Chrome, Chromium, Edge and Brave. It starts no browser. The error is an [*Error].
func Find(path string) (Installation, error) { return thisMachine().find(path) }

// machine is what discovery knows of the system.
type machine struct {
	os, home string
	root     string // put before the system's fixed paths
	getenv   func(string) string
}

func thisMachine() machine {
	home, _ := os.UserHomeDir()
	return machine{os: runtime.GOOS, home: home, getenv: os.Getenv}
}

func (m machine) find(path string) (Installation, error) {
	if path != "" {
		return m.given(path)
	}
	order := slices.Clone(products)
	if preferred := productOf(m.defaultBrowser()); preferred != nil {
		order = slices.Insert(order, 0, *preferred)
	}
	var flatpak, foreign string
	for _, p := range order {
		for _, file := range m.places(p) {
			switch {
			case !m.runnable(file):
			case m.isWindowsProgram(file):
				foreign = cmp.Or(foreign, file)
			case m.describe(file).flatpak != "":
				flatpak = cmp.Or(flatpak, file) // the last resort, since its sandbox may keep the pipe out
			case !m.isSnapStub(file):
				return m.describe(file), nil
			}
		}
	}
	if flatpak != "" {
		return m.describe(flatpak), nil
	}
	if foreign != "" {
		return Installation{}, windowsOnly(foreign)
	}
	install := "Install one (such as `sudo apt install chromium` or `sudo dnf install chromium`)"
	switch m.os {
	case "darwin":
		install = "Install one (such as `brew install --cask google-chrome`)"
	case "windows":
		install = "Install one (such as `winget install Google.Chrome`)"
	}
	return Installation{}, &Error{codeNoChrome, "no Chrome, Chromium, Edge or Brave was found", install + ", or pass --chrome-path"}
}

func (m machine) given(path string) (Installation, error) {
	file := filepath.Clean(m.expand(path))
	files := []string{file}
	if app, ok := strings.CutSuffix(filepath.Base(file), ".app"); ok {
		files = append(files, filepath.Join(file, "Contents", "MacOS", app))
	}
	if filepath.Base(path) == path {
		files = append(m.inPath(path), files...)
	}
	for _, file := range files {
		if !m.runnable(file) {
			continue
		}
		if m.isWindowsProgram(file) {
			return Installation{}, windowsOnly(file)
		}
		if abs, err := filepath.Abs(file); err == nil {
			return m.describe(abs), nil
		}
	}
	return Installation{}, &Error{codeNoChrome, fmt.Sprintf("there is no program to run at %q", path),
		"Point --chrome-path at the browser's executable, or leave it out to have one found"}
}

func windowsOnly(file string) *Error {
	return &Error{codeNoChrome, file + " is a Windows browser, which cannot be driven over a pipe from WSL",
		"Install Chrome or Chromium inside WSL, or start the Windows one with --remote-debugging-port and pass --cdp-url"}
}

// places lists where p may be, best first.
func (m machine) places(p product) []string {
	var files []string
	switch m.os {
	case "darwin":
		app := filepath.Join("Applications", p.mac+".app", "Contents", "MacOS", p.mac)
		files = append(files, filepath.Join(m.root, "/", app), filepath.Join(m.home, app))
	case "windows":
		// Clients pass on few of these, and never the one for x86, where Edge is.
		programs := cmp.Or(m.getenv("ProgramFiles"), m.root+cmp.Or(m.getenv("SystemDrive"), "C:")+"/Program Files")
		for _, dir := range []string{
			programs, cmp.Or(m.getenv("ProgramFiles(x86)"), programs+" (x86)"),
			cmp.Or(m.getenv("LOCALAPPDATA"), filepath.Join(m.home, "AppData", "Local")),
		} {
			if filepath.IsAbs(dir) {
				files = append(files, filepath.Join(dir, p.windows))
			}
		}
	}
	for _, command := range p.commands {
		files = append(files, m.inPath(command)...)
	}
	if m.os != "linux" {
		return files
	}
	// MCP clients often start a server with little or nothing in PATH.
	files = append(files, m.root+p.linux)
	for _, command := range p.commands {
		files = append(files, m.root+"/usr/bin/"+command, m.root+"/snap/bin/"+command)
	}
	data := cmp.Or(m.getenv("XDG_DATA_HOME"), filepath.Join(m.home, ".local", "share"))
	files = append(files, filepath.Join(data, flatpakExports, p.flatpak), filepath.Join(m.root+"/var/lib", flatpakExports, p.flatpak))
	// Under WSL these cannot be used, but they explain why nothing was found.
	files = append(files, m.inPath(filepath.Base(p.windows))...)
	return append(files, m.root+"/mnt/c/Program Files/"+p.windows, m.root+"/mnt/c/Program Files (x86)/"+p.windows)
}

const flatpakExports = "flatpak/exports/bin"

// inPath skips relative entries, so that a project's files are never run.
func (m machine) inPath(command string) []string {
	if m.os == "windows" && filepath.Ext(command) == "" {
		command += ".exe"
	}
	var files []string
	for _, dir := range filepath.SplitList(m.getenv("PATH")) {
		if filepath.IsAbs(dir) {
			files = append(files, filepath.Join(dir, command))
		}
	}
	return files
}

func (m machine) describe(file string) Installation {
	inst := Installation{Name: filepath.Base(file), Path: file}
	if p := productOf(file); p != nil {
		inst.Name = p.name
	}
	if m.os != "linux" {
		return inst
	}
	link, _ := os.Readlink(file)
	for _, path := range []string{link, file} {
		switch dir := filepath.ToSlash(filepath.Dir(path)); {
		case strings.HasSuffix(dir, "/snap/bin"):
			inst.snap = filepath.Base(path)
		case strings.HasSuffix(dir, flatpakExports):
			inst.flatpak = filepath.Base(path)
		}
	}
	if wrapsSnap(file) {
		inst.snap = "chromium"
	}
	return inst
}

// wrapsSnap recognises Ubuntu's chromium-browser, a script that runs the snap.
func wrapsSnap(file string) bool {
	script := head(file)
	return strings.HasPrefix(script, "#!") && strings.Contains(script, "/snap/bin/chromium")
}

func (m machine) isSnapStub(file string) bool {
	return wrapsSnap(file) && !m.runnable(m.root+"/snap/bin/chromium")
}

// isWindowsProgram sees through the links and scripts by which WSL users give
// the Windows browser a Linux name.
func (m machine) isWindowsProgram(file string) bool {
	if m.os != "linux" {
		return false
	}
	start := head(file)
	wrapsOne := strings.HasPrefix(start, "#!") && strings.Contains(start, "/mnt/") && strings.Contains(start, ".exe")
	return strings.HasSuffix(file, ".exe") || strings.HasPrefix(start, "MZ") || wrapsOne
}

func (m machine) runnable(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Mode().IsRegular() && (m.os == "windows" || info.Mode()&0o111 != 0)
}

// expand resolves a leading "~", which no shell does in a client's configuration.
func (m machine) expand(path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok && m.home != "" {
		return filepath.Join(m.home, rest)
	}
	return path
}

func (m machine) configHome() string {
	return cmp.Or(m.getenv("XDG_CONFIG_HOME"), filepath.Join(m.home, ".config"))
}

// head returns the start of a file.
func head(file string) string {
	f, err := os.Open(file)
	if err != nil {
		return ""
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 4096))
	return string(start)
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func sameFile(a, b string) bool {
	first, err1 := os.Stat(a)
	second, err2 := os.Stat(b)
	return err1 == nil && err2 == nil && os.SameFile(first, second)
}
