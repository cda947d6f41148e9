module github.com/readback-mcp/readback/workflow

go 1.26.0

require (
	github.com/leanovate/gopter v0.2.11
	github.com/readback-mcp/readback/extract v0.0.0
	golang.org/x/net v0.65.0
	golang.org/x/text v0.45.0
)

replace github.com/readback-mcp/readback/extract => ../extract
