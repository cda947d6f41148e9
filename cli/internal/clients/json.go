package clients

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonFormat is JSON with comments and trailing commas.
type jsonFormat struct{}

// parse also takes a file with nothing but comments, to which it adds an object.
func (jsonFormat) parse(text []byte) ([]byte, hujson.Value, error) {
	root, err := hujson.Parse(slices.Concat(text, []byte("\n"))) // a last comment needs its line end
	if err == nil {
		return text, root, nil
	}
	filled := slices.Concat(endLine(text), []byte("{}"+newline(text)))
	if root, again := hujson.Parse(slices.Clone(filled)); again == nil {
		return filled, root, nil
	}
	return nil, root, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
}

func (f jsonFormat) decode(text []byte) (map[string]any, error) {
	_, root, err := f.parse(text)
	if err != nil {
		return nil, err
	}
	root.Standardize()
	decoder := json.NewDecoder(bytes.NewReader(root.Pack()))
	decoder.UseNumber()
	var tree map[string]any
	if decoder.Decode(&tree) != nil || tree == nil {
		return nil, errors.New("it does not hold a JSON object")
	}
	return tree, nil
}

func (f jsonFormat) set(text []byte, path []string, value any) ([]byte, error) {
	text, node, err := f.parse(text)
	if err != nil {
		return nil, err
	}
	layout := jsonLayout{newline: newline(text), step: "  "}
	for depth, key := range path {
		object, ok := node.Value.(*hujson.Object)
		if !ok { // a null
			return splice(text, node.StartOffset, node.EndOffset, layout.nested(path[depth:], value, indentAt(text, node.StartOffset))), nil
		}
		found := -1
		for i, member := range object.Members {
			if indent := indentAt(text, member.Name.StartOffset); depth == 0 && i == 0 && indent != "" {
				layout.step = indent
			}
			if member.Name.Value.(hujson.Literal).String() == key {
				found = i // of two equal keys, clients read the last
			}
		}
		if found < 0 {
			return layout.insert(text, node, path[depth:], value), nil
		}
		node = object.Members[found].Value
	}
	return splice(text, node.StartOffset, node.EndOffset, inline(value)), nil
}

// jsonLayout is how a file ends its lines and indents one level.
type jsonLayout struct{ newline, step string }

// insert adds a last member to an object, after any comments that close it.
func (l jsonLayout) insert(text []byte, node hujson.Value, path []string, value any) []byte {
	outer := indentAt(text, node.StartOffset)
	closing := node.EndOffset - 1
	at := len(bytes.TrimRight(text[:closing], " \t\r\n"))
	addition := l.newline + l.member(path, value, outer+l.step)

	members := node.Value.(*hujson.Object).Members
	trailingComma := len(members) > 0 && members[len(members)-1].Value.AfterExtra != nil
	if trailingComma {
		addition += ","
	}
	if !bytes.Contains(text[at:closing], []byte("\n")) {
		addition += l.newline + outer
	}
	text = splice(text, at, at, addition)
	if len(members) > 0 && !trailingComma {
		end := members[len(members)-1].Value.EndOffset
		text = splice(text, end, end, ",")
	}
	return text
}

func (l jsonLayout) member(path []string, value any, indent string) string {
	return indent + inline(path[0]) + ": " + l.nested(path[1:], value, indent)
}

func (l jsonLayout) nested(path []string, value any, indent string) string {
	if len(path) == 0 {
		return inline(value)
	}
	return "{" + l.newline + l.member(path, value, indent+l.step) + l.newline + indent + "}"
}

// inline writes a string or a list on one line, as both JSON and TOML read it.
func inline(value any) string {
	if list, ok := value.([]any); ok {
		items := make([]string, len(list))
		for i, item := range list {
			items[i] = inline(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // a value that fails leaves a gap, which the check after editing finds
	return strings.TrimSpace(out.String())
}

// indentAt returns the indentation of the line that holds offset.
func indentAt(text []byte, offset int) string {
	line := text[bytes.LastIndexByte(text[:offset], '\n')+1 : offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func splice(text []byte, start, end int, with string) []byte {
	return slices.Concat(text[:start], []byte(with), text[end:])
}

func newline(text []byte) string {
	if bytes.Contains(text, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// endLine makes sure that text, if there is any, ends with a line end.
func endLine(text []byte) []byte {
	if len(text) == 0 || bytes.HasSuffix(text, []byte("\n")) {
		return text
	}
	return slices.Concat(text, []byte(newline(text)))
}
