package network

import (
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
)

const (
	// maxMessages is how many WebSocket messages a tab's log keeps.
	maxMessages = 200
	// socketLimit is how long an answer to a WebSocket message is waited for.
	socketLimit = time.Second
)

func (o *Observer) onSocketFrame(id proto.NetworkRequestID, frame *proto.NetworkWebSocketFrame, sent bool) {
	message := SocketMessage{URL: o.sockets[id], Sent: sent, Data: bound.Clip(decodeBody(frame.PayloadData, frame.Opcode != 1), bound.Kept), At: time.Now()}
	o.messages = append(o.messages[max(0, len(o.messages)+1-maxMessages):], message)
	for _, w := range o.windows {
		if len(w.messages) < bound.Entries {
			w.messages = append(w.messages, message)
		}
		if !sent {
			w.askedAt = time.Time{}
		} else if time.Since(o.tab.Page().InputAt) < socketLimit {
			w.askedAt = message.At
		}
	}
}
