module github.com/readback-mcp/readback/cdp

go 1.26.0

require (
	github.com/coder/websocket v1.8.16
	github.com/go-rod/rod v0.116.2
	github.com/gofrs/flock v0.13.2
	github.com/jezek/xgb v1.1.1
	github.com/readback-mcp/readback/fixtures v0.0.0
	golang.org/x/sys v0.51.0
)

require (
	github.com/ysmood/fetchup v0.2.3 // indirect
	github.com/ysmood/goob v0.4.0 // indirect
	github.com/ysmood/got v0.40.0 // indirect
	github.com/ysmood/gson v0.7.3 // indirect
	github.com/ysmood/leakless v0.9.0 // indirect
	golang.org/x/net v0.65.0 // indirect
)

replace github.com/readback-mcp/readback/fixtures => ../fixtures
