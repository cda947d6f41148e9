module github.com/readback-mcp/readback/mcpserver

go 1.26.0

require (
	github.com/leanovate/gopter v0.2.11
	github.com/modelcontextprotocol/go-sdk v1.9.1
	github.com/readback-mcp/readback/browser v0.0.0
	github.com/readback-mcp/readback/cdp v0.0.0
	github.com/readback-mcp/readback/extract v0.0.0
	github.com/readback-mcp/readback/fixtures v0.0.0
	github.com/readback-mcp/readback/forms v0.0.0
	github.com/readback-mcp/readback/research v0.0.0
	github.com/readback-mcp/readback/workflow v0.0.0
	golang.org/x/sync v0.25.0
)

replace (
	github.com/readback-mcp/readback/browser => ../browser
	github.com/readback-mcp/readback/cdp => ../cdp
	github.com/readback-mcp/readback/extract => ../extract
	github.com/readback-mcp/readback/fixtures => ../fixtures
	github.com/readback-mcp/readback/forms => ../forms
	github.com/readback-mcp/readback/research => ../research
	github.com/readback-mcp/readback/workflow => ../workflow
)
