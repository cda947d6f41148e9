package cdp

import (
	"fmt"
	"strings"
)

// remedies pair what a failing browser prints with what to do about it.
var remedies = []struct {
	signs  []string
	remedy string
}{
	{[]string{"error while loading shared libraries"},
		"Install the missing library, or the system's own chromium package, which brings them all"},
	{[]string{"missing x server", "cannot open display", "failed to connect to wayland", "platform failed to initialize"},
		"There is no display: leave out --headed, or set DISPLAY"},
	{[]string{"no usable sandbox", "failed to move to new namespace", "suid sandbox"},
		"Use a browser from the system's packages or allow user namespaces; in a container that is itself the sandbox, set " + noSandboxVariable + "=1"},
	{[]string{"non-default data directory"}, dedicatedProfile},
	{[]string{"remote debugging is disallowed"},
		"The policy RemoteDebuggingAllowed turns off debugging in this browser: point --chrome-path at another, or ask the administrator"},
	{[]string{"headless mode is disallowed"},
		"The policy HeadlessMode forbids running this browser without a window: use --headed, point --chrome-path at another, or ask the administrator"},
	{[]string{"singleton", "profile appears to be in use", "existing browser session"},
		"Close the browser that has this profile open, or give --profile-dir another folder that this browser may write to"},
	{[]string{"requires the chromium snap"},
		"Run `snap install chromium`, or point --chrome-path at another browser"},
	{[]string{"no space left"}, "Free some space in the temporary folder, or set TMPDIR to another"},
	{[]string{"permission denied", "read-only file system", "--database is required"},
		"Set HOME and TMPDIR to folders that this user may write to"},
}

// explainLaunch turns a start that failed into its cause and remedy.
func explainLaunch(inst Installation, status, stderr string, timedOut bool) *Error {
	e := &Error{
		Code:   codeLaunchFailed,
		Cause:  fmt.Sprintf("%s (%s) ended as it started (%s)", inst.Name, inst.Path, status),
		Remedy: "Check that it starts by hand, or point --chrome-path at another Chrome, Chromium, Edge or Brave",
	}
	if timedOut {
		e.Cause = fmt.Sprintf("%s (%s) did not answer in time", inst.Name, inst.Path)
		e.Remedy = "Try again; if it keeps happening, point --chrome-path at another Chrome, Chromium, Edge or Brave"
	}
	switch {
	case inst.flatpak != "":
		e.Remedy = "This Flatpak may not pass the debugging pipe on: install a browser from the system's packages, or start it yourself and use --cdp-url"
	case inst.snap != "":
		e.Remedy = "A snap can only use a --profile-dir under ~/snap/" + inst.snap + "/common or in a visible folder of your home: use one, or point --chrome-path at another browser"
	}
	lines := tellingLines(stderr)
	said := lines[max(0, len(lines)-3):]
	if line, remedy := knownFault(lines); remedy != "" {
		said = []string{line}
		if inst.snap == "" || !strings.Contains(strings.ToLower(line), "singleton") {
			e.Remedy = remedy
		}
	}
	if len(said) > 0 {
		e.Cause += fmt.Sprintf(" and said %.500q", strings.Join(said, " | "))
	}
	return e
}

func knownFault(lines []string) (line, remedy string) {
	for _, r := range remedies {
		for _, sign := range r.signs {
			for _, line := range lines {
				if strings.Contains(strings.ToLower(line), sign) {
					return line, r.remedy
				}
			}
		}
	}
	return "", ""
}

// tellingLines drops stack traces, log prefixes and the complaints about D-Bus
// that a healthy Chrome prints too.
func tellingLines(stderr string) []string {
	var lines []string
	for line := range strings.Lines(stderr) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' || strings.Contains(line, "dbus") {
			continue
		}
		if _, message, ok := strings.Cut(line, "] "); ok && line[0] == '[' {
			line = message
		}
		lines = append(lines, line)
	}
	return lines
}
