package formtools

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/readback-mcp/readback/forms"
)

// Value is what a caller gives a field: a string, number or boolean, or a list
// of them. Null, like the empty string, clears the field.
type Value []string

// UnmarshalJSON keeps a number's digits as they were written.
func (v *Value) UnmarshalJSON(data []byte) error {
	items := []json.RawMessage{data}
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		items = nil
		if err := json.Unmarshal(data, &items); err != nil {
			return err
		}
	}
	*v = Value{}
	for _, item := range items {
		text := strings.TrimSpace(string(item))
		switch {
		case strings.HasPrefix(text, "{"), strings.HasPrefix(text, "["):
			return errors.New("a value is text, or a list of texts")
		case text == "null":
			continue
		case strings.HasPrefix(text, `"`):
			if err := json.Unmarshal(item, &text); err != nil {
				return err
			}
		}
		*v = append(*v, text)
	}
	return nil
}

// Values is a JSON object from labels to values, in its own order.
type Values []forms.Entry

// UnmarshalJSON also takes a string that holds the object.
func (v *Values) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		data = []byte(text)
	}
	if len(data) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	if token, err := decoder.Token(); err != nil || token != json.Delim('{') || !json.Valid(data) {
		return errors.New("values is an object from labels to values")
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		var value Value
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		label, _ := key.(string) // the keys of valid JSON are strings
		*v = append(*v, forms.Entry{Key: label, Values: value})
	}
	return nil
}
