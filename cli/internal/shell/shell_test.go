package shell

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/mcpserver"
)

var fill = mcpserver.ToolInfo{
	Name: "fill", Positional: []string{"url", "fields"},
	Args: []mcpserver.ArgInfo{
		{Name: "url", Type: "string", Required: true},
		{Name: "fields", Type: "array", ItemFields: []string{"label", "value"}},
		{Name: "max_chars", Type: "integer"},
		{Name: "submit", Type: "boolean"},
		{Name: "script", Type: "string"},
	},
}

func parse(info mcpserver.ToolInfo, words ...string) (json.RawMessage, error) {
	cmd := &cobra.Command{}
	arguments := NewArguments(info, cmd)
	if err := cmd.ParseFlags(words); err != nil {
		return nil, err
	}
	return arguments.JSON(cmd.Flags().Args(), strings.NewReader("piped"))
}

func TestWordsBecomeArguments(t *testing.T) {
	for want, words := range map[string][]string{
		`{"fields":[{"label":"a=b","value":"c=d"}],"submit":"true","url":"u"}`: {"u", `a\=b=c=d`, "--submit"},
		`{"fields":[{"label":"a","value":""}],"max_chars":"5","url":"u"}`:      {"--url", "u", "a=", "--max-chars", "5"},
		`{"fields":[{"label":"a","value":["x"]}],"url":"u"}`:                   {"u", `[{"label":"a","value":["x"]}]`},
		`{"script":"piped","url":"-"}`:                                         {"-", "--script", "-"},
		`"name" is not of the form LABEL=VALUE`:                                {"u", "name"},
		`--url was given 2 times, and takes one value`:                         {"--url", "a", "--url", "b"},
	} {
		got, err := parse(fill, words...)
		if err != nil {
			got = []byte(err.Error())
		}
		if string(got) != want {
			t.Errorf("%q\n got %s\nwant %s", words, got, want)
		}
	}
}

// The examples in every command's help must stand for the declared ones.
func TestExamplesParseBack(t *testing.T) {
	for _, info := range mcpserver.Tools() {
		for _, example := range info.Examples {
			words := Words(info, example)
			args, err := parse(info, words...)
			if err != nil {
				t.Fatalf("%s %q: %v", info.Name, words, err)
			}
			var want, got map[string]any
			if json.Unmarshal([]byte(example), &want) != nil || json.Unmarshal(args, &got) != nil || len(got) != len(want) ||
				fmt.Sprint(Words(info, string(args))) != fmt.Sprint(words) {
				t.Errorf("%s: %s became %s", info.Name, example, args)
			}
		}
	}
}

func FuzzPair(f *testing.F) {
	f.Add("a=b", "c=d")
	f.Fuzz(func(t *testing.T, key, value string) {
		if strings.Contains(key, `\`) {
			return
		}
		gotKey, gotValue, ok := cutPair(strings.ReplaceAll(key, "=", `\=`) + "=" + value)
		if !ok || gotKey != key || gotValue != value {
			t.Errorf("%q and %q became %q and %q", key, value, gotKey, gotValue)
		}
	})
}
