package workflowtools_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestExportRetriesAndReportsRejectedSpans(t *testing.T) {
	var requests atomic.Int32
	collector := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		fmt.Fprint(w, `{"partialSuccess":{"rejectedSpans":"1","errorMessage":"too old"}}`)
	}))
	s := tooltest.New(t, func(c *mcpserver.Config) { c.Workflow.OTLPEndpoint = collector.URL })
	s.Call("stats", nil)
	testkit.Eventually(t, "the second attempt", func() bool { return requests.Load() > 1 })
	testkit.Eventually(t, "the report", func() bool {
		return strings.Contains(s.Call("stats", nil).Text, "rejected 1 of the spans: too old")
	})
	if sent := collector.Writes(); sent[0].Body != sent[1].Body {
		t.Errorf("the retry sent %s in place of %s", sent[1].Body, sent[0].Body)
	}
}
