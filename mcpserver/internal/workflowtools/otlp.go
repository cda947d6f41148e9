package workflowtools

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

const (
	batchDelay = time.Second
	// A batch is retried for exportLimit, but the end of a session waits only flushLimit.
	exportLimit = 30 * time.Second
	flushLimit  = 3 * time.Second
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
	abort   context.CancelFunc // of the export under way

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
		e.timer = time.AfterFunc(batchDelay, func() { e.export(exportLimit) })
	}
	if len(e.queue) < maxQueued {
		e.queue = append(e.queue, event)
	} else {
		e.problem = errors.New("the OpenTelemetry collector is too slow, and spans were dropped")
	}
}

func (e *Exporter) failure() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.problem
}

// Flush sends what is queued. It gives an export under way 3 s, and then its own as many.
func (e *Exporter) Flush() {
	defer time.AfterFunc(flushLimit, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		if e.abort != nil {
			e.abort()
		}
	}).Stop()
	e.export(flushLimit)
}

func (e *Exporter) export(limit time.Duration) {
	e.sending.Lock()
	defer e.sending.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	e.mu.Lock()
	batch := e.queue
	if e.queue, e.abort = nil, cancel; e.timer != nil {
		e.timer.Stop()
	}
	e.mu.Unlock()
	if len(batch) == 0 {
		return
	}
	body, _ := json.Marshal(e.message(batch)) // strings and numbers always encode
	var last error
	_, _ = backoff.Retry(ctx, func() (any, error) {
		last = e.send(ctx, body)
		return nil, last
	}, backoff.WithMaxElapsedTime(limit))
	if last != nil {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.problem = fmt.Errorf("export to the OpenTelemetry collector: %w", last)
	}
}

// retryable are the statuses that OTLP lets a client retry.
var retryable = []int{http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}

func (e *Exporter) send(ctx context.Context, body []byte) error {
	address := strings.TrimSuffix(strings.TrimSuffix(e.Endpoint, "/"), "/v1/traces") + "/v1/traces"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return backoff.Permanent(errors.New("the endpoint is not an address"))
	}
	for _, header := range e.Headers {
		name, value, _ := strings.Cut(header, "=")
		request.Header.Set(strings.TrimSpace(name), strings.TrimSpace(value))
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return backoff.Permanent(errors.Unwrap(err)) // without the address, which may hold a key
	}
	defer response.Body.Close()
	var answer struct {
		Message        string
		PartialSuccess struct {
			RejectedSpans json.Number // a string or a number
			ErrorMessage  string
		}
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, 64<<10)).Decode(&answer) // the body is optional
	if response.StatusCode/100 == 2 {
		if rejected, _ := answer.PartialSuccess.RejectedSpans.Int64(); rejected > 0 {
			return backoff.Permanent(fmt.Errorf("it rejected %d of the spans: %.200s", rejected, answer.PartialSuccess.ErrorMessage))
		}
		return nil
	}
	err = errors.New(strings.TrimSpace(fmt.Sprintf("status %d %.200s", response.StatusCode, answer.Message)))
	if !slices.Contains(retryable, response.StatusCode) {
		return backoff.Permanent(err)
	}
	if seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")); seconds > 0 {
		return fmt.Errorf("%w, %w", err, backoff.RetryAfter(seconds))
	}
	return err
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
