package workflow

import (
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// holding is what one answer has.
type holding struct {
	lines  []string // outside messages, and folded
	data   *payload
	fields *payload
	said   string // all of its text, folded
	asks   bool   // for a password
	boxes  []bool
	// brief are the words, as written, of the lines that could be a number and its unit.
	brief []string
}

func newHolding(body string) holding {
	doc := wire.ReadDocument(body)
	h := holding{data: newPayload(doc.Data), fields: newPayload(doc.Fields), asks: doc.Password, boxes: doc.Boxes}
	var all strings.Builder
	for _, line := range doc.Lines {
		if all.WriteString(words.Fold(line.Text) + " "); !line.Message {
			h.add(line.Text)
		}
	}
	for _, p := range doc.Data {
		if distinctive(p.Value) && !strings.HasPrefix(p.Value, "{") && !tokenKeys.In(lastKey(p.Name)) && !complaintKeys.In(words.Split(p.Name)) {
			h.add(p.Value)
		}
	}
	h.said = all.String()
	return h
}

func (h *holding) add(line string) {
	h.lines = append(h.lines, words.Fold(line))
	if parts := strings.SplitN(line, " ", 3); len(parts) < 3 {
		h.brief = append(h.brief, parts...)
	}
}

// amounts counts the brief lines that have a number, however it is written.
func (h *holding) amounts(v *Value) (n int) {
	for _, part := range h.brief {
		n += boolInt(digits(part) != "" && v.is(part))
	}
	return n
}

var complaintKeys = words.Named("complaint-keys")

// switches lists the checkboxes and the yes-or-no data in order, each as "true" or "false".
func (h *holding) switches() (states []string) {
	for _, ticked := range h.boxes {
		states = append(states, strconv.FormatBool(ticked))
	}
	for _, p := range h.data.params {
		if p.Value == "true" || p.Value == "false" {
			states = append(states, p.Value)
		}
	}
	return states
}

// mentions counts the lines that have a folded passage in them.
func (h *holding) mentions(passage string) (n int) {
	for _, line := range h.lines {
		n += boolInt(words.Holds(line, passage))
	}
	return n
}

// count counts the lines that are text and nothing more.
func (h *holding) count(text string) (n int) {
	text = words.Fold(text)
	for _, line := range h.lines {
		n += boolInt(line == text)
	}
	return n
}
