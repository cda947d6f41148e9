package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const maxLineBytes = 16 << 20

// ServeStdio serves one MCP client on a pair of streams, usually standard input
// and output, until the input ends or ctx is done. It writes nothing to out but
// the protocol.
func (h *Host) ServeStdio(ctx context.Context, in io.ReadCloser, out io.WriteCloser) error {
	session := h.NewSession()
	defer session.Close()
	conn := &stdio{
		session: session, in: in, out: out,
		incoming: make(chan jsonrpc.Message), closed: make(chan struct{}), calls: map[jsonrpc.ID]*openCall{},
	}
	server := h.mcpServer(session.dispatcher.Tools, func(ctx context.Context, call *mcp.CallToolRequest, request Request) Reply {
		request.place = conn.place(call.ID)
		return session.Call(ctx, request)
	}, "")
	err := server.Run(ctx, conn)
	if ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// stdio is MCP's transport of one message a line. The SDK's own ends at the first
// malformed line, answers cancelled calls, and hides the order of arrival.
type stdio struct {
	session *Session
	in      io.ReadCloser
	out     io.WriteCloser

	incoming chan jsonrpc.Message
	readErr  error // once incoming is closed
	closed   chan struct{}
	closing  sync.Once
	writing  sync.Mutex

	mu    sync.Mutex
	calls map[jsonrpc.ID]*openCall
}

// openCall is a request that has not been answered yet.
type openCall struct {
	place     *place // nil unless it calls a tool
	batch     *batch // nil if it came alone
	cancelled bool
}

// batch collects the answers to an array of messages, which revision 2025-03-26 allows.
type batch struct {
	open    int
	answers [][]byte
}

// Connect implements [mcp.Transport].
func (s *stdio) Connect(context.Context) (mcp.Connection, error) {
	go func() {
		defer close(s.incoming)
		lines := bufio.NewReader(s.in)
		for s.readErr == nil {
			var line []byte
			line, s.readErr = readLine(lines)
			for _, message := range s.accept(line) {
				select {
				case s.incoming <- message:
				case <-s.closed:
					s.readErr = io.EOF
				}
			}
		}
	}()
	return s, nil
}

// readLine keeps little more than maxLineBytes of a longer line.
func readLine(r *bufio.Reader) (line []byte, err error) {
	for {
		part, err := r.ReadSlice('\n')
		if len(line) <= maxLineBytes {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// accept returns a line's messages, and answers what is not one with an error.
func (s *stdio) accept(line []byte) (messages []jsonrpc.Message) {
	if len(line) > maxLineBytes {
		s.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the line is longer than %d MB", maxLineBytes>>20))
		return nil
	}
	if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\xef\xbb\xbf"))); len(line) == 0 {
		return nil
	}
	if !json.Valid(line) {
		s.refuse(nil, jsonrpc.CodeParseError, "the line is not JSON: send one whole message on each line")
		return nil
	}
	var together *batch
	var members []json.RawMessage
	if json.Unmarshal(line, &members) == nil && len(members) > 0 {
		together = &batch{}
	} else {
		members = []json.RawMessage{line}
	}
	for _, member := range members {
		message, err := jsonrpc.DecodeMessage(member)
		if err != nil {
			var sent struct{ ID any }
			_ = json.Unmarshal(member, &sent) // without an id, the answer has null
			id, _ := jsonrpc.MakeID(sent.ID)
			s.refuse(id.Raw(), jsonrpc.CodeInvalidRequest, "this is no JSON-RPC 2.0 message")
		} else if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && !s.open(request, together) {
			s.refuse(nil, jsonrpc.CodeInvalidRequest, "a request that is under way has the same id")
		} else {
			messages = append(messages, message)
		}
	}
	return messages
}

// open records a request, and reports whether its id was free.
func (s *stdio) open(request *jsonrpc.Request, together *batch) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.calls[request.ID] != nil {
		return false
	}
	call := &openCall{batch: together}
	var params mcp.CallToolParamsRaw
	// With a request state, it answers the question of a call that has started.
	if request.Method == "tools/call" && json.Unmarshal(request.Params, &params) == nil && params.RequestState == "" {
		call.place = s.session.arrive(params.Name, params.Arguments)
	}
	if together != nil {
		together.open++
	}
	s.calls[request.ID] = call
	return true
}

func (s *stdio) place(id jsonrpc.ID) *place {
	s.mu.Lock()
	defer s.mu.Unlock()
	if call := s.calls[id]; call != nil {
		return call.place
	}
	return nil
}

func (s *stdio) refuse(id any, code int64, why string) {
	line, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": id, "error": jsonrpc.Error{Code: code, Message: why}}) // plain values always encode
	_ = s.writeLine(line)                                                                                                 // the next reply finds a broken pipe too
}

// Read implements [mcp.Connection].
func (s *stdio) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message, ok := <-s.incoming:
		if !ok {
			return nil, s.readErr
		}
		return message, nil
	case <-s.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// DropResponse is how the SDK says that the client has cancelled a call.
func (s *stdio) DropResponse(id jsonrpc.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if call := s.calls[id]; call != nil {
		call.cancelled = true
	}
}

// Write implements [mcp.Connection].
func (s *stdio) Write(ctx context.Context, message jsonrpc.Message) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	if response, ok := message.(*jsonrpc.Response); ok {
		if line = s.answer(response.ID, line); line == nil {
			return nil
		}
	}
	return s.writeLine(line)
}

// answer closes a call, and returns what is to be sent now, if anything.
func (s *stdio) answer(id jsonrpc.ID, line []byte) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	call := s.calls[id]
	if call == nil {
		return line
	}
	delete(s.calls, id)
	if call.place != nil {
		call.place.leave() // the SDK may have refused the call itself
	}
	if call.cancelled {
		line = nil
	}
	if call.batch == nil {
		return line
	}
	if line != nil {
		call.batch.answers = append(call.batch.answers, line)
	}
	if call.batch.open--; call.batch.open > 0 || call.batch.answers == nil {
		return nil
	}
	return fmt.Appendf(nil, "[%s]", bytes.Join(call.batch.answers, []byte(",")))
}

func (s *stdio) writeLine(line []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	_, err := s.out.Write(append(line, '\n'))
	return err
}

// Close implements [mcp.Connection].
func (s *stdio) Close() (err error) {
	s.closing.Do(func() {
		close(s.closed)
		err = errors.Join(s.in.Close(), s.out.Close())
	})
	return err
}

// SessionID implements [mcp.Connection].
func (*stdio) SessionID() string { return "" }
