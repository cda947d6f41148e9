package cdp

import (
	"os"
	"runtime"
	"slices"
	"strings"
)

var baseSwitches = []string{
	"--remote-debugging-pipe",
	"--enable-automation",
	"--no-startup-window",
	"--no-first-run",
	"--no-default-browser-check",
	"--disable-search-engine-choice-screen",
	"--hide-crash-restore-bubble",
	"--window-size=1280,900",
	"--force-color-profile=srgb",

	// No traffic of the browser's own. The component updater and the account
	// list call home despite any switch, unless they have nowhere to call.
	"--disable-background-networking",
	"--disable-component-update",
	"--component-updater=url-source=about:blank",
	`--gaia-config-contents={"urls":{"list_accounts_url":{"url":"about:blank"}}}`,
	"--disable-sync",
	"--disable-domain-reliability",
	"--disable-client-side-phishing-detection",
	"--disable-breakpad",
	"--disable-field-trial-config",
	"--metrics-recording-only",
	"--no-pings",
	"--disable-quic",

	// Nothing runs but the pages.
	"--disable-default-apps",
	"--disable-component-extensions-with-background-pages",
	"--no-service-autorun",

	// A tab that nobody looks at must behave like one in front.
	"--disable-background-timer-throttling",
	"--disable-backgrounding-occluded-windows",
	"--disable-renderer-backgrounding",
	"--disable-ipc-flooding-protection",
	"--disable-hang-monitor",
	"--allow-pre-commit-input",
}

var disabledFeatures = []string{
	// Each of these calls a server.
	"AutofillServerCommunication", "NetworkTimeServiceQuerying", "OptimizationHints", "Translate", "MediaRouter",
	// Each of these keeps a renderer for a part of the window that no agent uses.
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup",
	// The address that was asked for is the one that is loaded.
	"HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable",
	// Input is dropped while the previous page's picture is held.
	"PaintHolding",
	// Setting up a new frame and compositor for each page of a site costs time.
	"RenderDocument",
	// A page restored from this cache loads without the events that say so.
	"BackForwardCache",
	// On macOS each start copies the application, and a killed Chrome leaves its copy behind.
	"MacAppCodeSignClone",
}

// switches returns the browser's command line. Site isolation stays on.
func switches(opts Options, prof *profile) []string {
	args := append(slices.Clone(baseSwitches), "--user-data-dir="+prof.dir)
	if !opts.Headed {
		args = append(args, "--headless=new", "--mute-audio",
			// The window's own controls are drawn too, although nobody sees them.
			"--animation-duration-scale=0",
			// Without a pointing device, pages would serve their touch layout.
			"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4")
	}
	if prof.throwaway {
		// A kept profile uses the system's key store: with another key, Chrome
		// would discard the cookies that it cannot decrypt.
		args = append(args, "--password-store=basic", "--use-mock-keychain", "--disable-extensions")
	}
	if runtime.GOOS == "linux" {
		// This saves a process, which on Linux has no sandbox of its own to lose.
		args = append(args, "--enable-features=NetworkServiceInProcess2")
		if os.Geteuid() == 0 || os.Getenv(noSandboxVariable) == "1" {
			args = append(args, "--no-sandbox") // Chrome refuses to sandbox as root
		}
		if sharedMemoryIsSmall() {
			args = append(args, "--disable-dev-shm-usage")
		}
	}
	if opts.Proxy != "" {
		args = append(args, "--proxy-server="+opts.Proxy, "--proxy-bypass-list=<-loopback>",
			"--webrtc-ip-handling-policy=disable_non_proxied_udp")
	}
	args = append(args, "--enable-features=WebMCP", "--disable-features="+strings.Join(disabledFeatures, ","))
	return mergeFeatures(append(args, opts.Args...))
}

// noSandboxVariable, set to 1, is for hosts that forbid the namespaces which
// Chrome's sandbox needs. It is never assumed.
const noSandboxVariable = "READBACK_NO_SANDBOX"

// mergeFeatures joins repeated feature lists, of which Chrome reads only the last.
func mergeFeatures(args []string) []string {
	var merged []string
	first := map[string]int{}
	for _, arg := range args {
		name, list, _ := strings.Cut(arg, "=")
		if name == "--disable-features" || name == "--enable-features" {
			if i, ok := first[name]; ok {
				merged[i] += "," + list
				continue
			}
			first[name] = len(merged)
		}
		merged = append(merged, arg)
	}
	return merged
}
