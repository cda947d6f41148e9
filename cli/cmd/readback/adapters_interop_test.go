//go:build interop

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

// TestInteropFrameworkSnippets runs the programs of docs/clients.md.
func TestInteropFrameworkSnippets(t *testing.T) {
	python := testkit.Python(t, "adapters")
	doc, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", "clients.md"))
	if err != nil {
		t.Fatal(err)
	}
	snippets := regexp.MustCompile("(?s)### (\\w+)\n.*?```python\n(.*?)```").FindAllStringSubmatch(string(doc), -1)
	if len(snippets) != 3 {
		t.Fatalf("found %d snippets, want 3", len(snippets))
	}
	// These clients hand on few variables, but HOME and PATH are among them.
	t.Setenv("PATH", filepath.Dir(binary(t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("HOME", t.TempDir())
	for _, snippet := range snippets {
		t.Run(snippet[1], func(t *testing.T) {
			site := testkit.Sites(t)
			output := run(t, t.TempDir(), python, "-c", strings.ReplaceAll(snippet[2], "http://"+fixtures.DefaultAddr, site.URL))
			for _, want := range []string{"Marram Sound", "VERIFIED [1]", "ACCEPTED"} {
				if !strings.Contains(output, want) || strings.Contains(output, "NOT "+want) {
					t.Errorf("want %s in:\n%s", want, output)
				}
			}
			if writes := site.Writes(); len(writes) != 1 || writes[0].Form.Get("username") != "grace" {
				t.Errorf("the site received %+v", writes)
			}
		})
	}
}

// TestInteropConformance runs the official scenarios that fit a server of real
// tools. The others call for resources, prompts, logging or completion, which we
// do not offer, or for made-up tools such as test_image_content.
func TestInteropConformance(t *testing.T) {
	dir := testkit.NPM(t, "conformance")
	endpoint := listen(t, "serve", "--http", "127.0.0.1:0", "--tools", "all")
	for _, scenario := range []string{"server-initialize", "ping", "tools-list", "server-sse-multiple-streams", "dns-rebinding-protection"} {
		output := run(t, t.TempDir(), "node", filepath.Join(dir, "run.mjs"), "server", "--url", endpoint, "--scenario", scenario)
		if !regexp.MustCompile(`Passed: [1-9]\d*/\d+, 0 failed`).MatchString(output) {
			t.Errorf("%s:\n%s", scenario, output)
		}
	}
}
