package shell

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/mcpserver"
)

// Usage is the command's name with its positional arguments.
func Usage(info mcpserver.ToolInfo) string {
	usage := info.Name
	for _, arg := range positional(info) {
		word := strings.ToUpper(arg.Name)
		if len(arg.ItemFields) >= 2 {
			word = pairShape(arg)
		}
		if arg.Type == "array" {
			word += "..."
		}
		if !arg.Required {
			word = "[" + word + "]"
		}
		usage += " " + word
	}
	return usage
}

// Examples writes the tool's examples as command lines.
func Examples(info mcpserver.ToolInfo) string {
	var lines []string
	for _, example := range info.Examples {
		line := "  readback " + info.Name
		for _, word := range Words(info, example) {
			line += " " + quoted(word)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// Words returns the command line that stands for the JSON arguments.
func Words(info mcpserver.ToolInfo, args string) []string {
	var object map[string]json.RawMessage
	if json.Unmarshal([]byte(args), &object) != nil {
		return nil
	}
	var words []string
	for _, arg := range positional(info) {
		spelled := spell(arg, object[arg.Name])
		if spelled == nil || slices.ContainsFunc(spelled, func(word string) bool { return strings.HasPrefix(word, "-") }) {
			break
		}
		words = append(words, spelled...)
		delete(object, arg.Name)
		if arg.Type == "array" {
			break
		}
	}
	for _, arg := range info.Args {
		for _, word := range spell(arg, object[arg.Name]) {
			switch flag := "--" + flagName(arg.Name); {
			case arg.Type != "boolean":
				words = append(words, flag, word)
			case word == "true":
				words = append(words, flag)
			default:
				words = append(words, flag+"="+word)
			}
		}
	}
	return words
}

func spell(arg mcpserver.ArgInfo, raw json.RawMessage) []string {
	var items []json.RawMessage
	if raw == nil {
		return nil
	}
	if arg.Type != "array" || json.Unmarshal(raw, &items) != nil {
		return []string{plain(raw)}
	}
	var words []string
	for _, item := range items {
		var pair map[string]string
		if len(arg.ItemFields) >= 2 && json.Unmarshal(item, &pair) == nil && len(pair) == 2 && pair[arg.ItemFields[1]] != "" {
			words = append(words, strings.ReplaceAll(pair[arg.ItemFields[0]], "=", `\=`)+"="+pair[arg.ItemFields[1]])
		} else {
			words = append(words, plain(item))
		}
	}
	return words
}

func plain(raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) == nil {
		return text
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, raw) // raw came out of a decoder
	return compact.String()
}

func quoted(word string) string {
	if word != "" && !strings.ContainsAny(word, " \t\n\"'`$&|;<>()[]{}*?!#~\\") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Complete offers the values that the next positional argument may take.
func Complete(info mcpserver.ToolInfo) cobra.CompletionFunc {
	return func(_ *cobra.Command, words []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if args := positional(info); len(words) < len(args) {
			return args[len(words)].Enum, cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
}
