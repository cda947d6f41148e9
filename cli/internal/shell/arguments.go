// Package shell turns a tool's declaration into a command's arguments, help and
// completions, and the words of a command line back into the tool's JSON.
package shell

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/mcpserver"
)

const maxStdin = 4 << 20

// fromStdin names the arguments that are long enough to be piped in, as "-".
var fromStdin = []string{"script", "answer", "expression", "args", "fields", "values"}

// Arguments collects one command's flags and words.
type Arguments struct {
	info  mcpserver.ToolInfo
	given map[string][]string
}

// NewArguments adds a flag to cmd for each of the tool's arguments.
func NewArguments(info mcpserver.ToolInfo, cmd *cobra.Command) *Arguments {
	a := &Arguments{info: info, given: map[string][]string{}}
	for _, arg := range info.Args {
		flag := cmd.Flags().VarPF(collector{a, arg}, flagName(arg.Name), "", strings.ReplaceAll(arg.Help, "`", "'"))
		if arg.Type == "boolean" {
			flag.NoOptDefVal = "true"
		}
		if arg.Enum != nil {
			// The only failure is a flag that does not exist.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(arg.Enum, cobra.ShellCompDirectiveNoFileComp))
		}
	}
	return a
}

func flagName(arg string) string { return strings.ReplaceAll(arg, "_", "-") }

// collector keeps a flag's words as they are: the dispatcher checks their types.
type collector struct {
	arguments *Arguments
	arg       mcpserver.ArgInfo
}

func (c collector) String() string { return "" }

func (c collector) Type() string {
	switch c.arg.Type {
	case "boolean":
		return "bool"
	case "array":
		return "list"
	}
	return c.arg.Type
}

func (c collector) Set(word string) error {
	c.arguments.given[c.arg.Name] = append(c.arguments.given[c.arg.Name], word)
	return nil
}

// positional returns the arguments that words fill, in order.
func positional(info mcpserver.ToolInfo) []mcpserver.ArgInfo {
	var args []mcpserver.ArgInfo
	for _, name := range info.Positional {
		args = append(args, info.Args[slices.IndexFunc(info.Args, func(arg mcpserver.ArgInfo) bool { return arg.Name == name })])
	}
	return args
}

// JSON returns the tool's arguments. The words fill the positional arguments
// that no flag gave, and a list takes all that remain.
func (a *Arguments) JSON(words []string, stdin io.Reader) (json.RawMessage, error) {
	for _, arg := range positional(a.info) {
		switch {
		case len(words) == 0:
		case arg.Type == "array":
			a.given[arg.Name], words = append(a.given[arg.Name], words...), nil
		case a.given[arg.Name] == nil:
			a.given[arg.Name], words = words[:1], words[1:]
		}
	}
	if len(words) > 0 {
		return nil, fmt.Errorf("%q is one word too many: put text with spaces in quotes", words[0])
	}

	object := map[string]any{}
	for _, arg := range a.info.Args {
		given := a.given[arg.Name]
		if len(given) == 0 {
			continue
		}
		if given[0] == "-" && slices.Contains(fromStdin, arg.Name) {
			piped, err := io.ReadAll(io.LimitReader(stdin, maxStdin+1))
			if err != nil {
				return nil, err
			}
			given[0] = string(piped)
		}
		var err error
		if object[arg.Name], err = value(arg, given); err != nil {
			return nil, err
		}
	}
	return json.Marshal(object)
}

func value(arg mcpserver.ArgInfo, words []string) (any, error) {
	if arg.Type != "array" {
		if len(words) > 1 {
			return nil, fmt.Errorf("--%s was given %d times, and takes one value", flagName(arg.Name), len(words))
		}
		return words[0], nil
	}
	var items []any
	for _, word := range words {
		var list []json.RawMessage
		switch {
		case strings.HasPrefix(strings.TrimSpace(word), "[") && json.Unmarshal([]byte(word), &list) == nil:
			for _, item := range list {
				items = append(items, item)
			}
		case len(arg.ItemFields) < 2 || strings.HasPrefix(word, "{"):
			items = append(items, word)
		default:
			key, rest, ok := cutPair(word)
			if !ok {
				return nil, fmt.Errorf("%q is not of the form %s", word, pairShape(arg))
			}
			items = append(items, map[string]string{arg.ItemFields[0]: key, arg.ItemFields[1]: rest})
		}
	}
	return items, nil
}

// cutPair splits KEY=VALUE at the first equals sign that no backslash escapes.
func cutPair(word string) (key, value string, ok bool) {
	for i := range len(word) {
		if word[i] == '=' && (i == 0 || word[i-1] != '\\') {
			return strings.ReplaceAll(word[:i], `\=`, "="), word[i+1:], true
		}
	}
	return "", "", false
}

func pairShape(arg mcpserver.ArgInfo) string {
	return strings.ToUpper(arg.ItemFields[0] + "=" + arg.ItemFields[1])
}
