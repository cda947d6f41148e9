package a2a

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	protocol "github.com/a2aproject/a2a-go/v2/a2a"
)

const maxQuotes = 50

// order is what one message asks for.
type order struct {
	Skill string `json:"skill"`

	URL  string `json:"url"`
	Form string `json:"form"`
	// Fields and Values go to form_fill as they are.
	Fields  json.RawMessage `json:"fields"`
	Values  json.RawMessage `json:"values"`
	Submit  *bool           `json:"submit"`
	Confirm *bool           `json:"confirm"`

	Quotes []quote `json:"quotes"`
}

type quote struct {
	URL   string `json:"url"`
	Quote string `json:"quote"`
}

func (o order) fills() bool { return o.Fields != nil || o.Values != nil }

// readOrder takes a message's data part, or else its text.
func readOrder(message *protocol.Message) (order, error) {
	var text string
	for _, part := range message.Parts {
		if part == nil {
			continue
		}
		if data := part.Data(); data != nil {
			encoded, err := json.Marshal(data)
			if err != nil {
				return order{}, err
			}
			return parseOrder(string(encoded))
		}
		text += part.Text()
	}
	return parseOrder(text)
}

func parseOrder(text string) (order, error) {
	var o order
	if word := strings.ToLower(strings.Trim(text, " \t\r\n.!")); word == "yes" || word == "no" {
		o.Confirm = new(word == "yes")
		return o, nil
	}
	if !json.Valid([]byte(text)) {
		return o, errors.New("the message is not a JSON object")
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&o)
	return o, err
}

// skill returns the skill that a task's first message names or implies.
func (o order) skill() (string, error) {
	switch {
	case o.Skill == quoteSkill, o.Skill == "" && o.Quotes != nil:
		if len(o.Quotes) == 0 || len(o.Quotes) > maxQuotes || slices.ContainsFunc(o.Quotes, func(q quote) bool { return q.URL == "" || q.Quote == "" }) {
			return "", fmt.Errorf("quotes must list 1 to %d objects, each with a url and a quote", maxQuotes)
		}
		return quoteSkill, nil
	case o.Skill == fillSkill, o.Skill == "" && o.URL != "":
		if o.URL == "" {
			return "", errors.New("the form's url is missing")
		}
		return fillSkill, nil
	}
	return "", errors.New("the message names no skill of this agent")
}
