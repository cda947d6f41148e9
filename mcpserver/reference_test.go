package mcpserver_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
)

var update = flag.Bool("update", false, "rewrite docs/tools.md")

const referenceIntro = `# Tool reference

<!-- Generated from the tools' declarations by "make docs". -->

Every tool can be called by its name over MCP, through ` + "`tool`" + `, and as a [shell command](calls.md#use-the-shell).
[Calling tools](calls.md) explains verdicts, errors and limits.
`

func reference(t *testing.T) string {
	var doc strings.Builder
	doc.WriteString(referenceIntro + "\n| `--tools` | lists |\n|---|---|\n")
	for _, set := range []string{"auto", "lean", "core", "research", "forms"} {
		var names []string
		for _, listed := range listTools(t, set) {
			names = append(names, fmt.Sprintf("[%s](#%[1]s)", listed.Name))
		}
		fmt.Fprintf(&doc, "| `%s` | %s |\n", set, strings.Join(names, ", "))
	}
	doc.WriteString("| `all` | every tool |\n")

	prose := strings.NewReplacer("|", `\|`, "<", "&lt;", "*", `\*`, "\n", " ")
	group := ""
	for _, info := range mcpserver.Tools() {
		if info.Group != group {
			group = info.Group
			fmt.Fprintf(&doc, "\n## Group: %s\n", group)
		}
		fmt.Fprintf(&doc, "\n### %s\n\n%s\n", info.Name, prose.Replace(strings.TrimSpace(info.Description+" "+info.Help)))
		if len(info.Args) > 0 {
			doc.WriteString("\n| argument | type | meaning |\n|---|---|---|\n")
		}
		for _, arg := range info.Args {
			kind := arg.Type
			if arg.ItemFields != nil {
				kind += " of {" + strings.Join(arg.ItemFields, ", ") + "}"
			}
			if arg.Required {
				kind += ", required"
			}
			fmt.Fprintf(&doc, "| `%s` | %s | %s |\n", arg.Name, kind, prose.Replace(arg.Help))
		}
		if len(info.Examples) > 0 {
			fmt.Fprintf(&doc, "\n```json\n%s\n```\n", strings.Join(info.Examples, "\n"))
		}
	}
	return doc.String()
}

func TestReference(t *testing.T) {
	path := filepath.Join(testkit.Root(t), "docs", "tools.md")
	want := reference(t)
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("docs/tools.md is stale: run `make docs` (%v)", err)
	}
}

func TestDeclarationsAreComplete(t *testing.T) {
	for _, info := range mcpserver.Tools() {
		named := slices.Clone(info.Positional)
		for _, example := range info.Examples {
			var args map[string]any
			if err := json.Unmarshal([]byte(example), &args); err != nil {
				t.Errorf("%s: example %s: %v", info.Name, example, err)
			}
			for name := range args {
				named = append(named, name)
			}
		}
		for _, name := range named {
			if !slices.ContainsFunc(info.Args, func(arg mcpserver.ArgInfo) bool { return arg.Name == name }) {
				t.Errorf("%s names %s, which is not one of its arguments", info.Name, name)
			}
		}
		if len(info.Examples) == 0 {
			t.Errorf("%s has no example", info.Name)
		}
	}
}
