package mcpserver

import (
	"bytes"
	"net/http"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

type callKey struct {
	session string
	id      jsonrpc.ID
}

// replyFilter keeps the reply to a cancelled call out of a POST's event stream.
// The SDK writes each event in one piece.
type replyFilter struct {
	http.ResponseWriter
	session   string
	cancelled *sync.Map
}

func (f *replyFilter) Unwrap() http.ResponseWriter { return f.ResponseWriter }

func (f *replyFilter) Write(event []byte) (int, error) {
	_, data, _ := bytes.Cut(event, []byte("data: "))
	message, _ := jsonrpc.DecodeMessage(data) // what is no message passes
	if response, ok := message.(*jsonrpc.Response); ok {
		if _, dropped := f.cancelled.LoadAndDelete(callKey{f.session, response.ID}); dropped {
			return len(event), nil
		}
	}
	return f.ResponseWriter.Write(event)
}
