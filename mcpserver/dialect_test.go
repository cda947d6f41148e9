package mcpserver_test

import (
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestCallsWrittenForPlaywrightAreTaken(t *testing.T) {
	t.Parallel()
	site := testkit.Serve(t, testkit.Pages(map[string]string{"/": `<form method=post action=/save><input name=name aria-label=Name>
		<input name=town id=town><label><input type=checkbox name=news>News</label><button>Save</button></form>`}))
	client := connectStdio(t)
	page := callText(t.Context(), client, "browser_navigate", tooltest.Args{"url": "<" + site.URL + ">"})
	save := regexp.MustCompile(`"Save" \[(e\d+)\]`).FindStringSubmatch(page)
	if save == nil {
		t.Fatal(page)
	}
	t.Log(callText(t.Context(), client, "browser_fill_form", tooltest.Args{"fields": map[string]string{"Name": "Ada", "News": "True"}, "submit": "False"}))
	t.Log(callText(t.Context(), client, "browser_type", tooltest.Args{"selector": "#town", "text": "Bath", "slowly": true}))
	t.Log(callText(t.Context(), client, "browser_click", tooltest.Args{"element": "The save button", "ref": save[1]}))
	writes := site.Writes()
	if want := (url.Values{"name": {"Ada"}, "town": {"Bath"}, "news": {"on"}}); len(writes) != 1 || writes[0].Form.Encode() != want.Encode() {
		t.Errorf("the server got %+v", writes)
	}
	_, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: "browser_file_upload"})
	if err == nil || !strings.Contains(err.Error(), `"files":[`) {
		t.Errorf("got %v", err)
	}
}
