package a2a_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	protocol "github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"

	"github.com/readback-mcp/readback/a2a"
)

// These tests are of the protocol, so the tools are scripted. The command's own
// tests run the agent on the real ones.
type scripted struct {
	mu      sync.Mutex
	calls   []string
	submits []string
	// reading, if set, is closed by a read, which then lasts until it is cancelled.
	reading chan struct{}
	closed  chan struct{}
}

func (s *scripted) Close() {
	if s.closed != nil {
		close(s.closed)
	}
}

func (s *scripted) Call(ctx context.Context, tool string, args json.RawMessage) a2a.Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls = append(s.calls, tool+string(args))
	switch {
	case tool == "read" && s.reading != nil:
		close(s.reading)
		<-ctx.Done()
	case tool == "read":
		return a2a.Reply{Verdict: "NOT READ"}
	case tool == "form_fill" && strings.Contains(string(args), "malformed"):
		return a2a.Reply{Verdict: "ERROR", Code: "bad_argument"}
	case tool == "form_fill" && strings.Contains(string(args), "too long"):
		return a2a.Reply{Verdict: "MISMATCH", Result: []byte(`{"filled":0,"total":1,"keys":[{"key":"Name","ref":"e2","verdict":"MISMATCH"}]}`)}
	case tool == "form_fill" && strings.Contains(string(args), "Code"):
		return a2a.Reply{Verdict: s.submits[0], Result: []byte(`{"filled":1,"total":1,"outcome":{"submit":{}}}`)}
	case tool == "form_fill" && strings.Contains(string(args), "Email"):
		return a2a.Reply{Verdict: "FILLED", Result: []byte(`{"filled":1,"total":1,"keys":[{"key":"Email","verdict":"FILLED"}]}`)}
	case tool == "form_fill":
		return a2a.Reply{Verdict: "FILLED", Result: []byte(`{"filled":1,"total":1,"missing":["Email"]}`)}
	case tool == "form_submit":
		verdict := s.submits[0]
		s.submits = s.submits[1:]
		return a2a.Reply{Verdict: verdict}
	}
	return a2a.Reply{}
}

type caller struct {
	*a2aclient.Client
	t *testing.T
}

func connect(t *testing.T, version protocol.ProtocolVersion, session *scripted, options a2a.Options) caller {
	t.Helper()
	options.NewSession = func() a2a.Session { return session }
	server := httptest.NewServer(a2a.New(options))
	t.Cleanup(server.Close)
	client, err := a2aclient.NewFromEndpoints(t.Context(),
		[]*protocol.AgentInterface{{URL: server.URL, ProtocolBinding: protocol.TransportProtocolJSONRPC, ProtocolVersion: version}},
		a2av0.WithJSONRPCTransport(a2av0.JSONRPCTransportConfig{}))
	if err != nil {
		t.Fatal(err)
	}
	return caller{client, t}
}

func message(to *protocol.Task, text string) *protocol.SendMessageRequest {
	m := protocol.NewMessage(protocol.MessageRoleUser, protocol.NewTextPart(text))
	if to != nil {
		m.TaskID, m.ContextID = to.ID, to.ContextID
	}
	return &protocol.SendMessageRequest{Message: m}
}

// send ends the test unless the task reaches the state with want in its JSON.
func (c caller) send(to *protocol.Task, text string, state protocol.TaskState, want string) *protocol.Task {
	c.t.Helper()
	result, err := c.SendMessage(c.t.Context(), message(to, text))
	if err != nil {
		c.t.Fatalf("%s: %v", text, err)
	}
	task := result.(*protocol.Task)
	if encoded, _ := json.Marshal(task); task.Status.State != state || !strings.Contains(string(encoded), want) {
		c.t.Fatalf("%s: want %s with %s, got %s", text, state, want, encoded)
	}
	return task
}

const (
	waits     = protocol.TaskStateInputRequired
	fullOrder = `{"url":"u","values":{"Email":"a"}}`
)

func TestAFormIsSentOnlyAsConfirmed(t *testing.T) {
	for _, version := range []protocol.ProtocolVersion{protocol.Version, a2av0.Version} {
		session := &scripted{submits: []string{"DUPLICATE", "ACCEPTED"}}
		c := connect(t, version, session, a2a.Options{})
		task := c.send(nil, `{"url":"u","values":{"Password":"hunter22"},"confirm":true}`, waits, `"missing":["Email"]`)
		c.send(task, `what?`, waits, "not a JSON object")
		c.send(&protocol.Task{ContextID: task.ContextID}, fullOrder, protocol.TaskStateRejected, "open task")
		c.send(task, `{"values":{"Email":"a"},"confirm":true}`, waits, `"needs":"confirmation"`)
		if len(session.submits) != 2 {
			t.Fatal("submitted before a confirmation of the values")
		}
		c.send(task, `yes`, waits, "DUPLICATE")
		c.send(task, `{"confirm":true}`, protocol.TaskStateCompleted, `"verdict":"ACCEPTED"`)
		if last := session.calls[len(session.calls)-2:]; !strings.Contains(last[0], `"confirm":false`) || !strings.Contains(last[1], `"confirm":true`) {
			t.Errorf("the gate was lifted unseen, or never: %q", last)
		}

		stored, err := c.GetTask(t.Context(), &protocol.GetTaskRequest{ID: task.ID})
		if encoded, _ := json.Marshal(stored); err != nil || len(stored.Artifacts) != 1 || strings.Contains(string(encoded), "hunter22") {
			t.Errorf("stored as %s (%v)", encoded, err)
		}
	}
}

func TestOnlyAcceptedCompletes(t *testing.T) {
	for verdict, state := range map[string]protocol.TaskState{
		"FAILED": protocol.TaskStateFailed, "UNCERTAIN": protocol.TaskStateFailed, "NO EFFECT": protocol.TaskStateFailed,
		"ERROR": protocol.TaskStateFailed, "NOT ACCEPTED": waits, "NEXT STEP": waits,
	} {
		c := connect(t, protocol.Version, &scripted{submits: []string{verdict}}, a2a.Options{})
		c.send(c.send(nil, fullOrder, waits, ""), "yes", state, verdict)
	}
}

func TestAFormThatSendsItselfIsJudgedByThatSubmit(t *testing.T) {
	for verdict, state := range map[string]protocol.TaskState{
		"ACCEPTED": protocol.TaskStateCompleted, "FAILED": protocol.TaskStateFailed, "NOT ACCEPTED": waits,
	} {
		for _, submit := range []string{"true", "false"} {
			c := connect(t, protocol.Version, &scripted{submits: []string{verdict}}, a2a.Options{})
			c.send(nil, `{"url":"u","values":{"Code":"123456"},"submit":`+submit+`}`, state, verdict)
		}
	}
}

func TestAMalformedAnswerLeavesTheTaskOpen(t *testing.T) {
	c := connect(t, protocol.Version, &scripted{submits: []string{"ACCEPTED"}}, a2a.Options{})
	task := c.send(nil, fullOrder, waits, "")
	c.send(task, `{"fields":"malformed"}`, waits, `"code":"bad_argument"`)
	c.send(task, "yes", protocol.TaskStateCompleted, "ACCEPTED")
}

func TestAFillWithoutSubmitEndsAsItStandsUnlessAValueIsWrong(t *testing.T) {
	c := connect(t, protocol.Version, &scripted{}, a2a.Options{})
	c.send(c.send(nil, `{"url":"u","values":{"Name":"a"},"submit":false}`, waits, "missing"), "yes", protocol.TaskStateCompleted, "FILLED")
	c.send(c.send(nil, `{"url":"u","values":{"Name":"too long"},"submit":false}`, waits, ""), "yes", waits, "MISMATCH")
}

func TestStreamCancelAndList(t *testing.T) {
	session := &scripted{reading: make(chan struct{})}
	c := connect(t, protocol.Version, session, a2a.Options{})
	var states []protocol.TaskState
	var info protocol.TaskInfo
	for event, err := range c.SendStreamingMessage(t.Context(), message(nil, `{"quotes":[{"url":"u","quote":"q"}]}`)) {
		if err != nil {
			t.Fatal(err)
		}
		info = event.TaskInfo()
		if update, ok := event.(*protocol.TaskStatusUpdateEvent); ok {
			states = append(states, update.Status.State)
			if update.Status.State == protocol.TaskStateWorking {
				<-session.reading
				if _, err := c.CancelTask(t.Context(), &protocol.CancelTaskRequest{ID: info.TaskID}); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	if fmt.Sprint(states) != fmt.Sprint([]protocol.TaskState{protocol.TaskStateWorking, protocol.TaskStateCanceled}) {
		t.Errorf("streamed %v", states)
	}
	c.send(nil, fullOrder, waits, "")
	list, err := c.ListTasks(t.Context(), &protocol.ListTasksRequest{ContextID: info.ContextID})
	if err != nil || len(list.Tasks) != 1 || list.Tasks[0].Status.State != protocol.TaskStateCanceled {
		t.Errorf("listed %+v (%v)", list, err)
	}
}

func TestLimits(t *testing.T) {
	c := connect(t, protocol.Version, &scripted{}, a2a.Options{MaxContexts: 1})
	open := c.send(nil, fullOrder, waits, "")
	c.send(nil, fullOrder, protocol.TaskStateRejected, "as many open tasks")
	if _, err := c.CancelTask(t.Context(), &protocol.CancelTaskRequest{ID: open.ID}); err != nil {
		t.Fatal(err)
	}
	c.send(nil, `{"quotes":[{"url":"u","quote":"q"}]}`, protocol.TaskStateCompleted, `"verified":0`)
	c.send(nil, `{"quotes":[]}`, protocol.TaskStateRejected, "1 to 50")
	if _, err := c.SendMessage(t.Context(), message(nil, strings.Repeat("x", 1<<20))); err == nil {
		t.Error("a message over the size limit was taken")
	}

	session := &scripted{closed: make(chan struct{})}
	c = connect(t, protocol.Version, session, a2a.Options{Idle: time.Millisecond})
	open = c.send(nil, fullOrder, waits, "")
	<-session.closed
	c.send(open, "yes", protocol.TaskStateRejected, "waited too long")
}

func ExampleNew() {
	agent := a2a.New(a2a.Options{NewSession: func() a2a.Session { return &scripted{} }})
	defer agent.Drain(context.Background())

	response := httptest.NewRecorder()
	agent.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/.well-known/agent-card.json", nil))
	var card struct{ Skills []struct{ ID string } }
	if err := json.NewDecoder(response.Body).Decode(&card); err != nil {
		panic(err)
	}
	fmt.Println(card.Skills)
	// Output: [{fill_form} {check_quotes}]
}
