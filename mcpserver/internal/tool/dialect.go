package tool

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Models have learnt other browser tools, Playwright's above all, and send their
// words. One that can only mean one of ours is taken for it.

// synonyms lists, for an argument, the other names that mean it, the most exact first.
// A name that the tool has itself is never taken for another.
var synonyms = map[string][]string{
	"target":     {"ref", "uid", "selector", "css", "xpath", "locator", "label", "field", "name", "element", "text"},
	"label":      {"ref", "uid", "target", "selector", "css", "xpath", "name", "field", "key", "element"},
	"from":       {"startref", "starttarget", "fromuid", "source", "startelement"},
	"to":         {"endref", "endtarget", "touid", "destination", "target", "endelement"},
	"url":        {"uri", "href", "link"},
	"urls":       {"url"},
	"open":       {"url"},
	"text":       {"value", "prompttext"},
	"value":      {"values", "text", "option"},
	"fields":     {"elements"},
	"files":      {"file", "paths", "filepath"},
	"key":        {"keys"},
	"keys":       {"slowly"},
	"submit":     {"pressenter"},
	"count":      {"clickcount"},
	"expression": {"function", "script", "code"},
	"script":     {"code"},
	"seconds":    {"time"},
	"format":     {"type"},
	"query":      {"q"},
	"pattern":    {"query", "text"},
	"tab":        {"tabid"},
	"name":       {"tool"},
	"args":       {"arguments", "params"},
}

// remarks only describe an element that another argument names, and are dropped beside it.
var remarks = map[string][]string{
	"target": {"element"}, "label": {"element", "name", "type"}, "from": {"startelement"}, "to": {"endelement"},
}

// spelling leaves out case and separators, so that fullPage is full_page.
func spelling(name string) string {
	return strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(name))
}

// translate renames the fields that mean one of the params. Any other is left for the caller to refuse.
func translate(fields map[string]json.RawMessage, params []Param) {
	t := translation{fields: fields, foreign: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.ContainsFunc(params, func(p Param) bool { return p.Name == name }) {
			t.foreign[spelling(name)] = name
		} else if string(fields[name]) == "null" {
			delete(fields, name)
		}
	}
	for _, param := range params {
		t.rename(param.Name, spelling(param.Name))
	}
	for _, param := range params {
		t.rename(param.Name, synonyms[param.Name]...)
	}
	for _, param := range params {
		t.reword(param.Name)
	}
}

// A translation moves a call's foreign fields to the names of a tool's parameters.
type translation struct {
	fields  map[string]json.RawMessage
	foreign map[string]string // the names that are left, by spelling
}

// take removes a foreign field and returns its value, or nil.
func (t translation) take(word string) (value json.RawMessage) {
	if name, ok := t.foreign[word]; ok {
		value = t.fields[name]
		delete(t.fields, name)
		delete(t.foreign, word)
	}
	return value
}

// rename gives a parameter that has no value that of the first of the words to have one.
func (t translation) rename(param string, words ...string) {
	for _, word := range words {
		if t.fields[param] != nil {
			return
		}
		if value := t.take(word); value != nil && string(value) != "null" {
			t.fields[param] = asSelector(word, value)
		}
	}
}

// reword handles the fields that only comment on a parameter, or that say it in another shape.
func (t translation) reword(param string) {
	switch given := t.fields[param] != nil; {
	case given:
		for _, word := range remarks[param] {
			t.take(word)
		}
	case param == "count":
		for _, word := range []string{"doubleclick", "dblclick"} {
			if double, ok := truth(t.fields[t.foreign[word]]); ok && t.take(word) != nil && double {
				t.fields["count"] = json.RawMessage("2")
			}
		}
	case param == "gone" && t.fields["text"] == nil:
		if text := t.take("textgone"); text != nil {
			t.fields["text"], t.fields["gone"] = text, json.RawMessage("true")
		}
	}
}

// asSelector marks the value of an argument named css or xpath. A target tells other selectors from names by itself.
func asSelector(word string, value json.RawMessage) json.RawMessage {
	var text string
	if json.Unmarshal(value, &text) != nil || !slices.Contains([]string{"css", "xpath", "selector"}, word) || strings.HasPrefix(text, word+"=") {
		return value
	}
	if word == "selector" {
		if !slices.Contains([]string{"a", "button", "form", "input", "main", "select", "table", "textarea"}, text) {
			return value
		}
		word = "css"
	}
	marked, _ := json.Marshal(word + "=" + text) // a string always encodes
	return marked
}

func truth(raw json.RawMessage) (value, ok bool) {
	switch strings.ToLower(strings.Trim(string(raw), `" `)) {
	case "true", "yes", "1":
		return true, true
	case "false", "no", "0":
		return false, true
	}
	return false, false
}

var wrappedAddress = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("^(?:<(\\S+)>|\\[[^]]*\\]\\((\\S+)\\)|`(\\S+)`|\"(\\S+)\"|'(\\S+)')$")
})

// bareAddress takes an address out of the brackets, quotes or Markdown link that it was copied with.
func bareAddress(text string) string {
	return wrappedAddress().ReplaceAllString(strings.TrimSpace(text), "$1$2$3$4$5")
}

// isPair reports whether the param is an object of a key and its value, such as a field to fill.
func (p Param) isPair() bool { return len(p.Fields) == 2 && p.Fields[1].Name == "value" }

// pairs reads {"Name":"Ada"} and ["Name","Ada"] as items of a list of pairs, in their order. Anything else is one item.
func (p Param) pairs(raw json.RawMessage) []json.RawMessage {
	pair := func(key, value json.RawMessage) json.RawMessage {
		return slices.Concat([]byte(`{"`+p.Fields[0].Name+`":`), key, []byte(`,"value":`), value, []byte("}"))
	}
	var both []json.RawMessage
	if json.Unmarshal(raw, &both) == nil && len(both) == 2 {
		return []json.RawMessage{pair(both[0], both[1])}
	}
	var object map[string]json.RawMessage
	if json.Unmarshal(raw, &object) != nil || object == nil {
		return []json.RawMessage{raw}
	}
	if slices.ContainsFunc([]string{p.Fields[0].Name, "ref", "uid", "target", "selector"}, func(name string) bool { return object[name] != nil }) {
		return []json.RawMessage{raw}
	}
	var items []json.RawMessage
	decoder := json.NewDecoder(bytes.NewReader(raw))
	for _, _ = decoder.Token(); decoder.More(); { // it has been decoded once, so nothing fails
		var value json.RawMessage
		name, _ := decoder.Token()
		key, _ := json.Marshal(name)
		_ = decoder.Decode(&value)
		items = append(items, pair(key, value))
	}
	return items
}

// listedPairs is pairs for each item of a list. There, an object with a value is always one pair.
func (p Param) listedPairs(items []json.RawMessage) (pairs []json.RawMessage) {
	for _, item := range items {
		var valued struct{ Value, Text json.RawMessage }
		if json.Unmarshal(item, &valued) == nil && (valued.Value != nil || valued.Text != nil) {
			pairs = append(pairs, item)
		} else {
			pairs = append(pairs, p.pairs(item)...)
		}
	}
	return pairs
}
