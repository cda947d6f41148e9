package command

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/readback-mcp/readback/mcpserver"
)

func TestApproveNeedsATerminal(t *testing.T) {
	t.Setenv("READBACK_HOME", t.TempDir())
	root := newRoot()
	root.SetArgs([]string{"approve"})
	root.SetIn(strings.NewReader("y\n"))
	if err := root.ExecuteContext(t.Context()); err == nil || !strings.Contains(err.Error(), "terminal") {
		t.Errorf("got %v", err)
	}
}

func TestApproveAsksAboutEachWrite(t *testing.T) {
	home := t.TempDir()
	folder := filepath.Join(home, "approvals")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	// The last two are analytics, and a format of the future.
	for i, id := range []string{"a", "b", "c", "d", "e"} {
		record := fmt.Sprintf(`{"version":%d,"id":%q,"held":%q,"method":"POST","url":"https://shop.example/%[2]s","beacon":%[4]t,"fields":[{"name":"n","value":"\u001b[2J"}]}`,
			1+i/4, id, time.Now().Add(time.Duration(i-9)*time.Second).Format(time.RFC3339), id == "d")
		if err := os.WriteFile(filepath.Join(folder, id+".pending"), []byte(record), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	writes, err := mcpserver.HeldWrites(home)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := review(t.Context(), writes, false, strings.NewReader("y\nno\nyou\ny\ny\n"), &out); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), "POST https://shop.example/a\n  \"n\": \"\\x1b[2J\"\n") {
		t.Errorf("it showed:\n%q", out.String())
	}
	var states []string
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		states = append(states, file.Name())
	}
	if want := []string{"a.approved", "b.declined", "c.pending", "d.pending", "e.pending"}; !slices.Equal(states, want) {
		t.Errorf("the folder holds %v, want %v", states, want)
	}
}
