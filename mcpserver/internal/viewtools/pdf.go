package viewtools

import (
	"cmp"
	"context"
	"errors"

	"github.com/readback-mcp/readback/browser/capture"
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type pdfRequest struct {
	output.File
	Landscape bool `json:"landscape,omitempty" help:"Turns the paper on its side."`
}

func pdfTool(folder output.Folder) tool.Tool {
	return tool.Define(tool.Spec{
		Name:        "pdf",
		Description: "Print the page to a PDF file.",
		Help: "Uses the page's styles for print, on A4 unless they name another paper. The file is page.pdf unless file names another. " +
			"A page that holds a secret is refused, since nothing can be painted over in a PDF.",
		Group: tool.Browse, Tab: tool.WritesTab,
		Positional: []string{"file"}, Examples: []string{`{"file":"invoice.pdf"}`},
	}, func(ctx context.Context, call *tool.Call, request pdfRequest) (*output.Saved, error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return nil, err
		}
		data, err := capture.Print(ctx, tab, request.Landscape)
		if errors.Is(err, capture.ErrShowsSecret) {
			return nil, tool.Refusal(tool.Blocked, "Use screenshot with full_page and file, which paints it over", "the page holds a password, a card number or another secret")
		} else if err != nil {
			return nil, err
		}
		request.Name = cmp.Or(request.Name, "page.pdf")
		return folder.Save(request.File, data)
	})
}
