package workflowtools

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

const (
	batchDelay  = time.Second
	exportLimit = 3 * time.Second
	maxQueued   = 2048 // further spans are dropped until a batch has left
)

// Exporter sends events as OpenTelemetry spans, by OTLP over HTTP in its JSON
// encoding. The SDK's exporter would bring in gRPC and protobuf, and their
// start-up cost, for the one message that is written here.
type Exporter struct {
	// Endpoint is the collector's base address, or the full one of its traces.
	Endpoint string
	// Headers are "name=value" pairs.
	Headers []string
	Version string

	mu      sync.Mutex
	queue   []workflow.Event
	timer   *time.Timer
	problem error

	sending sync.Mutex
}

// RandomID returns n random bytes in hexadecimal.
func RandomID(n int) string {
	id := make([]byte, n)
	_, _ = rand.Read(id) // never fails
	return hex.EncodeToString(id)
}

func (e *Exporter) add(event workflow.Event) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.queue) == 0 {
		e.timer = time.AfterFunc(batchDelay, e.Flush)
	}
	if len(e.queue) < maxQueued {
		e.queue = append(e.queue, event)
	}
}

func (e *Exporter) failure() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.problem
}

// Flush sends what is queued, once, within 3 s.
func (e *Exporter) Flush() {
	e.sending.Lock()
	defer e.sending.Unlock()
	e.mu.Lock()
	batch := e.queue
	if e.queue = nil; e.timer != nil {
		e.timer.Stop()
	}
	e.mu.Unlock()
	if len(batch) == 0 {
		return
	}
	if err := e.send(batch); err != nil {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.problem = fmt.Errorf("export to the OpenTelemetry collector: %w", err)
	}
}

func (e *Exporter) send(batch []workflow.Event) error {
	body, err := json.Marshal(e.message(batch))
	if err != nil {
		return err
	}
	address := strings.TrimSuffix(strings.TrimSuffix(e.Endpoint, "/"), "/v1/traces") + "/v1/traces"
	ctx, cancel := context.WithTimeout(context.Background(), exportLimit)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return errors.New("the endpoint is not an address")
	}
	for _, header := range e.Headers {
		name, value, _ := strings.Cut(header, "=")
		request.Header.Set(strings.TrimSpace(name), strings.TrimSpace(value))
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err // without the address, which may hold a key
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("status %d", response.StatusCode)
	}
	return nil
}

type object = map[string]any

func attributes(pairs ...string) []object {
	var list []object
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			list = append(list, object{"key": pairs[i], "value": object{"stringValue": pairs[i+1]}})
		}
	}
	return list
}

// message is an ExportTraceServiceRequest. A session is a trace, and a call a span.
func (e *Exporter) message(batch []workflow.Event) object {
	const kindServer, statusError = 2, 2
	spans := make([]object, len(batch))
	for i, event := range batch {
		args, _ := json.Marshal(event.Args) // it was decoded from JSON
		pairs := []string{
			"gen_ai.operation.name", "execute_tool", "gen_ai.tool.name", event.Tool, "error.type", event.Error,
			"readback.outcome", event.Outcome, "readback.verdict", event.Verdict, "readback.args", string(args),
		}
		if r := event.Request; r != nil {
			pairs = append(pairs, "readback.submit", fmt.Sprintf("%s %s %d", r.Method, r.URL, r.Status))
		}
		spans[i] = object{
			"traceId": event.Session, "spanId": RandomID(8), "name": "execute_tool " + event.Tool, "kind": kindServer,
			"startTimeUnixNano": strconv.FormatInt(event.Time.UnixNano(), 10),
			"endTimeUnixNano":   strconv.FormatInt(event.Time.Add(time.Duration(event.Millis)*time.Millisecond).UnixNano(), 10),
			"attributes":        attributes(pairs...),
		}
		if event.Outcome == string(tool.OutcomeError) {
			spans[i]["status"] = object{"code": statusError}
		}
	}
	return object{"resourceSpans": []object{{
		"resource":   object{"attributes": attributes("service.name", "readback", "service.version", e.Version)},
		"scopeSpans": []object{{"scope": object{"name": "readback"}, "spans": spans}},
	}}}
}
