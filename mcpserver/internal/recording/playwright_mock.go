package recording

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/mocking"
)

func (e *export) mock(a *action) {
	if a.args["offline"] != nil || a.is("clear") && a.text("url") == "" {
		e.add("await page.context().setOffline(%t);", a.is("offline"))
	}
	// Playwright's routes would go on answering while it is offline.
	if a.is("offline") {
		defer e.add(`await page.route("**", (route) => route.abort("internetdisconnected"));`)
	} else if a.args["offline"] != nil {
		e.add(`await page.unroute("**");`)
	}
	pattern := "new RegExp(" + e.name("^"+mocking.Pattern(e.address(a, "url"))+"$") + ")"
	switch {
	case a.is("clear") && a.text("url") == "":
		e.add("await page.unrouteAll();")
	case a.is("clear"):
		e.add("await page.unroute(%s);", pattern)
	case a.text("url") != "":
		e.add("await page.route(%s, async (route) => {", pattern)
		if method := a.text("method"); method != "" {
			e.add("  if (route.request().method() !== %s) return route.fallback();", e.name(strings.ToUpper(method)))
		}
		if a.args["delay"] != nil {
			e.add("  await new Promise((go) => setTimeout(go, %v * 1000));", a.args["delay"])
		}
		e.add("  await route.%s;", e.mockAnswer(a))
		if times := a.args["times"]; times != nil {
			e.add("}, { times: %v });", times)
		} else {
			e.add("});")
		}
	}
}

func (e *export) mockAnswer(a *action) string {
	body, isText := a.args["body"].(string)
	if encoded, _ := json.Marshal(a.args["body"]); !isText && a.args["body"] != nil { // it was decoded from JSON
		body = string(encoded)
	}
	switch {
	case a.is("fail"):
		return `abort("connectionreset")`
	case a.args["delay"] != nil && a.args["status"] == nil && a.args["body"] == nil:
		return "fallback()"
	}
	return fmt.Sprintf("fulfill({ status: %v, contentType: %s, body: %s })",
		cmp.Or(a.args["status"], any(http.StatusOK)), e.name(cmp.Or(a.text("content_type"), mocking.TypeOf(body))), e.text(body, "body"))
}
