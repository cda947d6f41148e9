package compare

import (
	"encoding/xml"
	"net/url"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
)

func TestAFormCountsOnlyIfItArrivedOnceAndWhole(t *testing.T) {
	f := form{"/f", []step{{fields: []field{email}}}}
	post := func(value string, status int) fixtures.Request {
		return fixtures.Request{Path: "/f", Form: url.Values{"email": {value}}, Status: status}
	}
	good := post(email.wire, 200)
	if !f.received([]fixtures.Request{{Path: "/other"}, good}) {
		t.Error("a good post does not count")
	}
	for _, writes := range [][]fixtures.Request{nil, {good, good}, {post("ada@", 200)}, {post(email.wire, 422)}} {
		if f.received(writes) {
			t.Errorf("%v counts", writes)
		}
	}
}

func TestReports(t *testing.T) {
	entries := []*Entry{
		{Name: ours, samples: map[metric][]float64{formsTime: {9000, 1000, 1200}, formsRight: {5, 4, 5}}},
		{Name: "a<b", Problems: []string{"it\nbroke"}},
	}
	table := Markdown(entries)
	for _, want := range []string{"| five forms, ms | 1,200 | – |", "| five forms, right of 5 | 4 | – |", "- a<b: it broke"} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
	if chart := SVG(entries); xml.Unmarshal([]byte(chart), new(struct{})) != nil || !strings.Contains(chart, ">1,200<") {
		t.Errorf("a bad chart:\n%s", chart)
	}
	if !strings.HasSuffix(string(trapsFlagged), " 10") || len(trapPages) != 10 {
		t.Error("the headings miscount the traps")
	}
}
