package manuals

import (
	"testing"
	"testing/fstest"
)

func TestOnlyADefinitionUnderItsNameCounts(t *testing.T) {
	entries, err := All[0].entriesIn(fstest.MapFS{"os.html": {Data: []byte(`<dl><dt class=sig id=os.getcwd>getcwd()<dd><p>Return the <a href=x>working</a> folder.<p>More.</dl>`)}})
	if err != nil || len(entries) != 1 {
		t.Fatal(entries, err)
	}
	for body, want := range map[string]bool{
		"[offset 5: os]\n`os.getcwd()`\n: Return the [working](http://x/y) folder.":                  true,
		"[offset 5: getcwd]\nReturn the working folder.\n\n`os.getcwd()`":                            false,
		"[offset 1: os]\nSee getcwd.\n\n[offset 5: os]\n`os.getcwd()`\n: Return the working folder.": false,
	} {
		if got := opensWith("READ\n<page_content untrusted=\"true\">\n"+body+"\n</page_content>", "os.getcwd", entries); got != want {
			t.Errorf("%q: %v", body, got)
		}
	}
}
