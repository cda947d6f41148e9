package ledger

import (
	"bytes"
	_ "embed" // for the report's template
	"html/template"
	"strings"

	"github.com/readback-mcp/readback/extract"
)

//go:embed report.html
var reportTemplate string

// An exhibit is a citation with the page's text around it.
type exhibit struct {
	Citation
	Before, Marked, After string
}

func newExhibit(c Citation, text string, m extract.Match) exhibit {
	const context = 400 // bytes on each side
	before, after := text[:m.Start], text[m.End:]
	if len(before) > context {
		before = before[len(before)-context:]
		before = "…" + before[strings.IndexAny(before, " \n")+1:]
	}
	if len(after) > context {
		after = after[:context]
		if at := strings.LastIndexAny(after, " \n"); at > 0 {
			after = after[:at]
		}
		after += "…"
	}
	return exhibit{c, strings.ToValidUTF8(before, ""), text[m.Start:m.End], strings.ToValidUTF8(after, "")}
}

func renderReport(c contents, exhibits []exhibit) ([]byte, error) {
	page, err := template.New(reportFile).Parse(reportTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, struct {
		Contents contents
		Exhibits []exhibit
	}{c, exhibits})
	return out.Bytes(), err
}
