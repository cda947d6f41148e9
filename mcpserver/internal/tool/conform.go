package tool

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Arguments are strict about meaning and ranges and lenient about types, because
// models and clients often send "5" for 5, or a list as a string that holds one.
// Values stay raw JSON, so that key order and long numbers survive.

func conformObject(raw json.RawMessage, params []Param, path string) (map[string]json.RawMessage, error) {
	var fields map[string]json.RawMessage
	if raw = unwrapped(raw); len(raw) > 0 && json.Unmarshal(raw, &fields) != nil {
		if path == "" {
			return nil, badArgument("the arguments must be a JSON object")
		}
		return nil, badArgument("%s must be an object with %s", Own(strings.TrimSuffix(path, ".")), names(params))
	}
	translate(fields, params)
	conformed := map[string]json.RawMessage{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.ContainsFunc(params, func(p Param) bool { return p.Name == name }) {
			return nil, badArgument("there is no argument %s, only %s", path+name, names(params))
		}
	}
	for _, param := range params {
		value, given := fields[param.Name]
		// Clients in strict mode fill the arguments that they do not use with null or "".
		blank := string(value) == `""` && !param.Required && (param.Type != String || param.Enum != nil)
		if !given || string(value) == "null" || blank {
			if param.Required {
				return nil, badArgument("%s is required", Own(path+param.Name))
			}
			continue
		}
		value, err := param.conform(value, path+param.Name)
		if err != nil {
			return nil, err
		}
		conformed[param.Name] = value
	}
	return conformed, nil
}

func names(params []Param) []Own {
	if len(params) == 0 {
		return []Own{"none at all"}
	}
	all := make([]Own, len(params))
	for i, param := range params {
		all[i] = Own(param.Name)
	}
	return all
}

// unwrapped returns the JSON that a string holds, or else raw itself.
func unwrapped(raw json.RawMessage) json.RawMessage {
	raw = bytes.TrimSpace(raw)
	var inner string
	if bytes.HasPrefix(raw, []byte(`"`)) && json.Unmarshal(raw, &inner) == nil && json.Valid([]byte(inner)) {
		return bytes.TrimSpace([]byte(inner))
	}
	return raw
}

func (p Param) conform(raw json.RawMessage, path string) (json.RawMessage, error) {
	switch {
	case p.Free && p.Name == "input": // unlike a value or a body, it is never text
		return unwrapped(raw), nil
	case p.Free:
		return raw, nil
	case p.Type == Object:
		fields, err := conformObject(raw, p.Fields, path+".")
		if err != nil {
			return nil, err
		}
		return json.Marshal(fields)
	case p.Type == Array:
		return p.conformList(raw, path)
	case p.Type == Boolean:
		value, ok := truth(raw)
		if !ok {
			return nil, badArgument("%s must be true or false", Own(path))
		}
		return json.Marshal(value)
	case p.Type == String:
		return p.conformString(raw, path)
	}
	return p.conformNumber(raw, path)
}

func (p Param) conformList(raw json.RawMessage, path string) (json.RawMessage, error) {
	var items []json.RawMessage
	if json.Unmarshal(unwrapped(raw), &items) != nil {
		if items = []json.RawMessage{raw}; p.Item.isPair() {
			items = p.Item.pairs(unwrapped(raw))
		}
	} else if p.Item.isPair() {
		items = p.Item.listedPairs(items)
	}
	if p.Max != nil && float64(len(items)) > *p.Max {
		return nil, badArgument("%s takes at most %v items, not %d", Own(path), *p.Max, len(items))
	}
	for i, item := range items {
		var err error
		if items[i], err = p.Item.conform(item, fmt.Sprintf("%s[%d]", path, i)); err != nil {
			return nil, err
		}
	}
	return json.Marshal(items)
}

func (p Param) conformString(raw json.RawMessage, path string) (json.RawMessage, error) {
	var value string
	if json.Unmarshal(raw, &value) != nil {
		if raw[0] == '{' || raw[0] == '[' {
			return nil, badArgument("%s must be a string", Own(path))
		}
		value = string(raw)
	}
	if name, _, _ := strings.Cut(path, "["); name == "url" || name == "urls" || name == "open" {
		value = bareAddress(value)
	}
	if p.Enum != nil {
		i := slices.IndexFunc(p.Enum, func(allowed string) bool { return strings.EqualFold(allowed, value) })
		if i < 0 {
			return nil, badArgument("%s must be one of %s, not %s", Own(path), p.Enum, value)
		}
		value = p.Enum[i]
	}
	return json.Marshal(value)
}

func (p Param) conformNumber(raw json.RawMessage, path string) (json.RawMessage, error) {
	const exact = 1 << 53
	value, err := strconv.ParseFloat(string(unwrapped(raw)), 64)
	illFormed := err != nil || math.Abs(value) > exact || p.Type == Integer && value != math.Trunc(value)
	outOfRange := p.Min != nil && value < *p.Min || p.Max != nil && value > *p.Max
	if illFormed || outOfRange {
		want := "a number"
		if p.Type == Integer {
			want = "a whole number"
		}
		if limits := p.Range(); limits != "" {
			want += ", " + limits
		}
		return nil, badArgument("%s must be %s", Own(path), Own(want))
	}
	return strconv.AppendFloat(nil, value, 'f', -1, 64), nil
}

// Range states a number's bounds in words, or is empty if it has none.
func (p Param) Range() string {
	plain := func(bound *float64) string { return strconv.FormatFloat(*bound, 'f', -1, 64) }
	switch {
	case p.Min != nil && p.Max != nil:
		return plain(p.Min) + " to " + plain(p.Max)
	case p.Min != nil:
		return "at least " + plain(p.Min)
	case p.Max != nil:
		return "at most " + plain(p.Max)
	}
	return ""
}
