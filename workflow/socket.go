package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

var heartbeats = words.Named("heartbeats")

func heartbeat(data string) bool {
	return len(strings.TrimSpace(data)) < 2 || len(data) < 120 && heartbeats.In(words.Split(data))
}

// socketCalls treats each message sent as a request, and the messages that
// answer it as its response. One without an answer is pending.
func (o *Observation) socketCalls() []*call {
	var calls []*call
	for i, frame := range o.Frames {
		if !frame.Sent {
			continue
		}
		c := o.newCall(Exchange{Method: socketMethod, URL: frame.URL, Payload: frame.Data, Pending: true})
		if c.carries == 0 && heartbeat(frame.Data) {
			continue
		}
		for _, reply := range o.Frames[i+1:] {
			if reply.Sent || reply.URL != frame.URL {
				continue
			}
			answer := wire.ReadAnswer(reply.Data, o.echo)
			if answer.Stance <= wire.Affirms && heartbeat(reply.Data) || !o.answers(c, reply.Data, answer) {
				continue
			}
			if c.Pending || answer.Stance > c.answer.Stance {
				c.Pending, c.Body, c.answer = false, reply.Data, answer
			}
		}
		calls = append(calls, c)
	}
	return calls
}

// answers tells a reply from the broadcasts that share its socket: it takes a
// stance, repeats an id or a value, or supplies what the page then showed.
func (o *Observation) answers(c *call, data string, answer wire.Answer) bool {
	if answer.Stance != wire.Silent || wire.Binary(data) || wire.Sealed(data) {
		return true
	}
	reply := newPayload(wire.Params("", data))
	for _, key := range []string{"id", "ref", "requestid", "invocationid", "correlationid"} {
		if slices.ContainsFunc(c.sent.byKey[key], func(id string) bool { return slices.Contains(reply.byKey[key], id) }) {
			return true
		}
	}
	return slices.ContainsFunc(o.Values, func(v Value) bool { return v.Kind == Typed && reply.recognises(&v) }) ||
		slices.ContainsFunc(o.Page.Notices, func(n Notice) bool {
			return !n.Old && (n.Mark == MarkError || words.Read(n.Text, "").Tone > words.Working) && holds(data, n.Text)
		})
}
