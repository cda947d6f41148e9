package browser_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract/value"
)

var updateWords = flag.Bool("update", false, "rewrite page/secret_words.js")

func TestPageHasTheSecretWords(t *testing.T) {
	const file = "page/secret_words.js"
	var want strings.Builder
	want.WriteString("// Code generated from extract/value by go test -run TestPageHasTheSecretWords -update. DO NOT EDIT.\n\n")
	patterns, maxWords, card := value.SecretPatterns()
	fmt.Fprintf(&want, "export const secretMaxName = %d;\nexport const secretCardDigits = /%s/;\nexport const secretWords = {\n", maxWords, card)
	for _, name := range slices.Sorted(maps.Keys(patterns)) {
		fmt.Fprintf(&want, "  %s: /%s/%s,\n", name, patterns[name], map[bool]string{true: "g"}[name == "mention"])
	}
	want.WriteString("};\n")
	if *updateWords {
		if err := os.WriteFile(file, []byte(want.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(file); err != nil || string(got) != want.String() {
		t.Errorf("%s is stale (%v): run this test with -update", file, err)
	}
}
