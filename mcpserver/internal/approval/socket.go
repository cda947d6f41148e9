package approval

import (
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value/words"
)

const (
	maxHeartbeat   = 100 // bytes
	heartbeatWords = "ping pong heartbeat keepalive hb"
	// envelopeWords are what protocols wrap a heartbeat in.
	envelopeWords = "type event action msg method op topic payload data id ref ts time timestamp null phoenix"
)

// bareHeartbeats are those of Engine.IO, SignalR, STOMP and MQTT, which have no word for it.
var bareHeartbeats = []string{"", "2", "3", "2probe", "5", `{"type":6}` + "\x1e", "\n", "\xc0\x00"}

// isHeartbeat reports whether a socket message says nothing but that its page is still there.
func isHeartbeat(message string) bool {
	if len(message) > maxHeartbeat {
		return false
	}
	said := strings.FieldsFunc(strings.ToLower(message), func(r rune) bool { return !unicode.IsLetter(r) })
	said = slices.DeleteFunc(said, func(word string) bool { return words.Among(word, envelopeWords) })
	return slices.Contains(bareHeartbeats, message) || len(said) == 1 && words.Among(said[0], heartbeatWords)
}

// isRoutineMessage reports whether a request is a socket message that no action can have caused: a heartbeat, or what a
// page says before it gets any input, such as joining a channel. A socket carries a page's reads too.
func isRoutineMessage(request *browser.Outgoing, from *browser.Browser) bool {
	return request.Method == browser.MethodSocket && (isHeartbeat(string(request.Body)) || !request.FollowsInput(from))
}
