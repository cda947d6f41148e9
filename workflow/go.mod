module github.com/readback-mcp/readback/workflow

go 1.26.0

require (
	github.com/readback-mcp/readback/fixtures v0.0.0
)

replace (
	github.com/readback-mcp/readback/fixtures => ../fixtures
)
