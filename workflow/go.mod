module github.com/readback-mcp/readback/workflow

go 1.26.0

require github.com/readback-mcp/readback/fixtures v0.0.0

require (
	github.com/leanovate/gopter v0.2.11 // indirect
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/readback-mcp/readback/fixtures => ../fixtures
