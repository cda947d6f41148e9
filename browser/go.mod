module github.com/readback-mcp/readback/browser

go 1.26.0

require (
	github.com/readback-mcp/readback/cdp v0.0.0
	github.com/readback-mcp/readback/fixtures v0.0.0
)

replace (
	github.com/readback-mcp/readback/cdp => ../cdp
	github.com/readback-mcp/readback/fixtures => ../fixtures
)
