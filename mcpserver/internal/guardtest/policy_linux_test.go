package guardtest_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// managedChrome returns a browser that runs under a policy, in a mount namespace of its own.
func managedChrome(t *testing.T, policy string) string {
	t.Helper()
	found, err := cdp.Find("")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat("/etc/chromium"); err != nil || !strings.Contains(found.Path, "chromium") {
		t.Skip("the browser is not a Chromium that reads /etc/chromium")
	}
	unshare := "unshare --mount"
	if os.Geteuid() != 0 {
		unshare += " --map-root-user"
	}
	if out, err := exec.CommandContext(t.Context(), "sh", "-c", unshare+" true").CombinedOutput(); err != nil {
		t.Skipf("no mount namespace can be made: %s", out)
	}
	dir := t.TempDir()
	managed, path := filepath.Join(dir, "policies", "managed"), filepath.Join(dir, "chrome")
	script := fmt.Sprintf("#!/bin/sh\nexec %s sh -c 'mount --bind \"$0\" /etc/chromium && exec \"$@\"' %q %q --no-sandbox \"$@\"\n", unshare, dir, found.Path)
	for _, err := range []error{
		os.MkdirAll(managed, 0o700), os.WriteFile(filepath.Join(managed, "p.json"), []byte(policy), 0o600), os.WriteFile(path, []byte(script), 0o700),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return path
}

func TestManagedPolicies(t *testing.T) {
	server := testkit.Serve(t, testkit.Pages(map[string]string{"/": "Hello"}))
	office := testkit.Serve(t, testkit.Pages(nil))
	direct := `{"ProxySettings":{"ProxyMode":"direct"}}`
	for _, c := range []struct {
		name, policy string
		profile      bool
		want         string
	}{
		{"no proxy", direct, true, "would not pass the network guard"},
		{"the office's proxy", `{"ProxyMode":"fixed_servers","ProxyServer":"` + office.URL + `","ProxyBypassList":"<-loopback>"}`, true, "would not pass the network guard"},
		{"no proxy, throwaway profile", direct, false, "Hello"},
		{"another policy", `{"HomepageLocation":"about:blank"}`, true, "Hello"},
		{"no developer tools", `{"DeveloperToolsAvailability":2}`, true, "DeveloperToolsAvailability"},
		{"a block list", `{"URLBlocklist":["*"]}`, true, "URLBlocklist"},
	} {
		t.Run(c.name, func(t *testing.T) {
			server.Reset()
			s := tooltest.New(t, func(config *mcpserver.Config) {
				config.ChromePath, config.Network.AllowDomains = managedChrome(t, c.policy), []string{"127.0.0.1"}
				if c.profile {
					config.ProfileDir = t.TempDir()
				}
			})
			s.Want(c.want, "navigate", tooltest.Args{"url": server.URL})
			if c.want == "Hello" {
				s.Want("not on the allow list", "eval", tooltest.Args{"expression": fmt.Sprintf("fetch(%q, {mode: 'no-cors'}).catch(String)", server.CrossSiteURL()+"/leak")})
			}
			for _, r := range server.Received() {
				if r.Path == "/leak" || c.want != "Hello" {
					t.Errorf("%s arrived", r.Path)
				}
			}
		})
	}
}

func TestAPolicyThatArrivesLaterLetsNothingPast(t *testing.T) {
	office := testkit.Serve(t, testkit.Pages(nil))
	for name, policy := range map[string]string{
		"no proxy":           `{"ProxySettings":{"ProxyMode":"direct"}}`,
		"the office's proxy": `{"ProxyMode":"fixed_servers","ProxyServer":"` + office.URL + `","ProxyBypassList":"<-loopback>"}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, chrome := testkit.Serve(t, testkit.Pages(map[string]string{"/": "Hello"})), managedChrome(t, "{}")
			s := tooltest.New(t, func(config *mcpserver.Config) {
				config.ChromePath, config.ProfileDir, config.Network.AllowDomains = chrome, t.TempDir(), []string{"127.0.0.1"}
			})
			s.Want("Hello", "navigate", tooltest.Args{"url": server.URL})
			// The page asks for a host that the guard refuses, until Chrome has taken up the policy and its own fails too.
			probe := tooltest.Args{"expression": fmt.Sprintf(`
				const reaches = (url) => fetch(url, {mode: "no-cors", cache: "no-store"}).then(() => true, () => false);
				const until = Date.now() + 8000;
				while (Date.now() < until && await reaches("/") && !await reaches(%[1]q)) await new Promise((go) => setTimeout(go, 250));
				await reaches(%[1]q) ? "leaked" : await reaches("/") ? "as before" : "cut off"`, server.CrossSiteURL()+"/leak")}
			// Chrome starts to watch the file some time after its launch, and reads it 5 s after a change.
			got := "as before"
			for tries := 0; tries < 10 && strings.Contains(got, "as before"); tries++ {
				if err := os.WriteFile(filepath.Join(filepath.Dir(chrome), "policies", "managed", "p.json"), []byte(policy), 0o600); err != nil {
					t.Fatal(err)
				}
				got = s.Call("eval", probe).Text
			}
			if !strings.Contains(got, "cut off") {
				t.Fatalf("got %s", got)
			}
			s.Want("would not pass the network guard", "navigate", tooltest.Args{"url": server.URL + "/after"})
			for _, r := range append(server.Received(), office.Received()...) {
				if r.Path == "/leak" || r.Path == "/after" {
					t.Errorf("%s arrived", r.Path)
				}
			}
		})
	}
}
