package wire

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// gather collects the messages under an error key.
func (r *reader) gather(name string, node any, depth int) {
	if depth > envelopeDepth {
		return
	}
	switch node := node.(type) {
	case string:
		if filled(node) {
			r.say(name, node)
		}
	case []any:
		for _, item := range node {
			r.gather(name, item, depth+1)
		}
	case map[string]any:
		if text, ok := firstMessage(node); ok {
			for _, key := range []string{"field", "param", "path", "name", "property"} {
				if list, ok := node[key].([]any); ok && len(list) > 0 {
					name = scalar(list[len(list)-1])
				} else if field := scalar(node[key]); field != "" {
					name = field
				}
			}
			r.say(name, text)
			return
		}
		for _, key := range slices.Sorted(maps.Keys(node)) {
			r.gather(key, node[key], depth+1)
		}
	}
}

func firstMessage(object map[string]any) (string, bool) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		name := words.Split(key)
		// A record has a title and a text of its own.
		ofRecord := object["id"] != nil && (name == "title" || name == "text" || name == "description")
		if text, ok := object[key].(string); ok && text != "" && messageKeys.Is(name) && !ofRecord {
			return text, true
		}
	}
	return "", false
}

func anyCount(object map[string]any) bool {
	for _, value := range object {
		if _, ok := value.(json.Number); ok && filled(value) {
			return true
		}
	}
	return false
}

func isFlag(value any) bool {
	return slices.Contains([]string{"true", "false", "0", "1", "y", "n"}, strings.ToLower(scalar(value)))
}

func scalar(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case json.Number:
		return value.String()
	case bool:
		return strconv.FormatBool(value)
	}
	return ""
}

// filled reports whether a value holds anything: not null, false, zero, "none",
// or a list or an object of such.
func filled(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, filled)
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(value)), filled)
	}
	text := words.Fold(scalar(value))
	return strings.Trim(text, "0") != "" && !nothing.Is(text)
}
