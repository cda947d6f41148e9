module github.com/readback-mcp/readback/browser

go 1.26.0

require (
	github.com/go-rod/rod v0.116.2
	github.com/leanovate/gopter v0.2.11
	github.com/readback-mcp/readback/cdp v0.0.0
	github.com/readback-mcp/readback/fixtures v0.0.0
	golang.org/x/image v0.44.0
)

require (
	github.com/jezek/xgb v1.1.1 // indirect
	golang.org/x/text v0.45.0 // indirect
)

require (
	github.com/coder/websocket v1.8.16 // indirect
	github.com/gofrs/flock v0.13.2 // indirect
	github.com/readback-mcp/readback/extract v0.0.0
	github.com/ysmood/fetchup v0.2.3 // indirect
	github.com/ysmood/goob v0.4.0 // indirect
	github.com/ysmood/got v0.40.0 // indirect
	github.com/ysmood/gson v0.7.3 // indirect
	github.com/ysmood/leakless v0.9.0 // indirect
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
)

replace (
	github.com/readback-mcp/readback/cdp => ../cdp
	github.com/readback-mcp/readback/extract => ../extract
	github.com/readback-mcp/readback/fixtures => ../fixtures
)
