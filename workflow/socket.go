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
	carried := slices.ContainsFunc(calls, func(c *call) bool { return c.carries > 0 })
	if len(calls) > 0 && !carried && !o.Formless {
		o.addSynced(calls[max(0, slices.IndexFunc(calls, func(c *call) bool { return !c.Pending }))])
	}
	return calls
}

// addSynced serves the apps whose server keeps the form. Each value goes there as it is
// typed, and the button only says "go". Its message is given the last one with each value.
func (o *Observation) addSynced(c *call) {
	params, missing := c.sent.params, slices.DeleteFunc(slices.Clone(o.Values), func(v Value) bool { return !v.Verified })
	for _, frame := range slices.Backward(o.Synced) {
		if frame.URL != c.URL || len(missing) == 0 {
			continue
		}
		sent, before := newPayload(wire.Params("", frame.Data)), len(missing)
		if missing = slices.DeleteFunc(missing, func(v Value) bool { return sent.recognises(&v) }); len(missing) < before {
			params, c.synced = append(params, sent.params...), true
		}
	}
	c.sent = newPayload(params)
	c.carries = o.carriedBy(c.sent)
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
