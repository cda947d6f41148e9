package secrets

import "encoding/json"

// ScrubJSON masks every secret in the strings of a JSON text, keys included.
func (s *Set) ScrubJSON(raw json.RawMessage) json.RawMessage {
	if len(s.Values()) == 0 {
		return raw
	}
	out := make(json.RawMessage, 0, len(raw))
	for i := 0; i < len(raw); i++ {
		if raw[i] != '"' {
			out = append(out, raw[i])
			continue
		}
		end := i + 1
		for end < len(raw) && raw[end] != '"' {
			if raw[end] == '\\' {
				end++
			}
			end++
		}
		var text string
		if end >= len(raw) || json.Unmarshal(raw[i:end+1], &text) != nil {
			return json.RawMessage("null") // what cannot be read cannot be vouched for
		}
		quoted, _ := json.Marshal(s.Scrub(text)) // a string always encodes
		out = append(out, quoted...)
		i = end
	}
	return out
}
