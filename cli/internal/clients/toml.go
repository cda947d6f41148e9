package clients

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

type tomlFormat struct{}

func (tomlFormat) decode(text []byte) (map[string]any, error) {
	tree := map[string]any{}
	err := toml.Unmarshal(text, &tree)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	return tree, err
}

// statement is a table header or a key with its value, and its line end.
type statement struct {
	start, end int
	// table is the path of the header that it is, or stands under.
	table []string
	// holds is what a key and value decode to by themselves.
	holds map[string]any
}

// statements splits valid TOML. A statement is the fewest whole lines that
// parse alone, which keeps multi-line strings and arrays in one piece.
func (f tomlFormat) statements(text []byte) []statement {
	var all []statement
	var table []string
	start, end := 0, 0
	for line := range bytes.Lines(text) {
		end += len(line)
		tree, err := f.decode(text[start:end])
		if err != nil {
			continue
		}
		if bytes.HasPrefix(bytes.TrimSpace(text[start:end]), []byte("[")) {
			table = onlyPath(tree)
			all = append(all, statement{start, end, table, nil})
		} else if len(tree) > 0 {
			all = append(all, statement{start, end, table, tree})
		}
		start = end
	}
	return all
}

func onlyPath(tree map[string]any) []string {
	for key, child := range tree {
		table, _ := child.(map[string]any)
		return append([]string{key}, onlyPath(table)...)
	}
	return nil
}

// inlineEnv starts variables that are written as the client's manual shows them.
var inlineEnv = regexp.MustCompile(`^env\s*=\s*{`)

func inlineTable(table map[string]any) string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(table)) {
		pairs = append(pairs, inline(key)+" = "+inline(table[key]))
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

func (f tomlFormat) set(text []byte, path []string, value any) ([]byte, error) {
	parent := path[:len(path)-1]
	assign := func(table []string) string { return strings.Join(path[len(table):], ".") + " = " + inline(value) }
	text = endLine(text)

	var sibling *statement
	for _, s := range f.statements(text) {
		if len(s.table) > len(parent) || !slices.Equal(s.table, path[:len(s.table)]) {
			continue
		}
		start := s.end - len(bytes.TrimLeft(text[s.start:s.end], " \t"))
		if env, ok := s.holds["env"].(map[string]any); ok && len(s.table) == len(parent)-1 && inlineEnv.Match(text[start:s.end]) {
			env[path[len(parent)]] = value
			return splice(text, start, f.valueEnd(text, s), "env = "+inlineTable(env)), nil
		}
		if lookup(s.holds, path[len(s.table):]...) != nil {
			return splice(text, start, f.valueEnd(text, s), assign(s.table)), nil
		}
		if len(s.table) == len(parent) || lookup(s.holds, parent[len(s.table):]...) != nil {
			sibling = &s
		}
	}
	eol := newline(text)
	if sibling != nil {
		return splice(text, sibling.end, sibling.end, assign(sibling.table)+eol), nil
	}
	section := "[" + strings.Join(parent, ".") + "]" + eol + assign(parent) + eol
	if len(text) > 0 {
		section = eol + section
	}
	return splice(text, len(text), len(text), section), nil
}

// valueEnd returns where a statement's value ends, before any comment.
func (f tomlFormat) valueEnd(text []byte, s statement) int {
	end := s.end
	for i := s.start; i < s.end; i++ {
		if text[i] != '#' {
			continue
		}
		if _, err := f.decode(text[s.start:i]); err == nil {
			end = i
			break
		}
	}
	return len(bytes.TrimRight(text[:end], " \t\r\n"))
}
