module github.com/readback-mcp/readback/mcpserver

go 1.26.0

require (
	github.com/leanovate/gopter v0.2.11
	github.com/modelcontextprotocol/go-sdk v1.9.1
	github.com/readback-mcp/readback/browser v0.0.0
	github.com/readback-mcp/readback/cdp v0.0.0
	github.com/readback-mcp/readback/extract v0.0.0
	github.com/readback-mcp/readback/fixtures v0.0.0
	github.com/readback-mcp/readback/research v0.0.0
	golang.org/x/sync v0.25.0
)

require (
	github.com/RoaringBitmap/roaring/v2 v2.14.5 // indirect
	github.com/bits-and-blooms/bitset v1.24.2 // indirect
	github.com/blevesearch/bleve/v2 v2.6.3 // indirect
	github.com/blevesearch/bleve_index_api v1.4.1 // indirect
	github.com/blevesearch/geo v0.2.8 // indirect
	github.com/blevesearch/go-porterstemmer v1.0.3 // indirect
	github.com/blevesearch/segment v0.9.1 // indirect
	github.com/blevesearch/snowballstem v0.9.0 // indirect
	github.com/blevesearch/stempel v0.2.0 // indirect
	github.com/blevesearch/upsidedown_store_api v1.0.2 // indirect
	github.com/coder/websocket v1.8.16 // indirect
	github.com/go-rod/rod v0.116.2 // indirect
	github.com/gofrs/flock v0.13.2 // indirect
	github.com/google/jsonschema-go v0.4.3 // indirect
	github.com/json-iterator/go v1.1.11 // indirect
	github.com/modern-go/concurrent v0.0.0-20180228061459-e0a39a4cb421 // indirect
	github.com/modern-go/reflect2 v1.0.1 // indirect
	github.com/mschoch/smat v0.2.0 // indirect
	github.com/readback-mcp/readback/memory v0.0.0
	github.com/segmentio/asm v1.1.3 // indirect
	github.com/segmentio/encoding v0.5.4 // indirect
	github.com/yosida95/uritemplate/v3 v3.0.2 // indirect
	github.com/ysmood/fetchup v0.2.3 // indirect
	github.com/ysmood/goob v0.4.0 // indirect
	github.com/ysmood/got v0.40.0 // indirect
	github.com/ysmood/gson v0.7.3 // indirect
	github.com/ysmood/leakless v0.9.0 // indirect
	go.etcd.io/bbolt v1.4.0 // indirect
	go.starlark.net v0.0.0-20261021141710-4f4267fb140d // indirect
	golang.org/x/image v0.44.0 // indirect
	golang.org/x/net v0.61.0 // indirect
	golang.org/x/oauth2 v0.35.0 // indirect
	golang.org/x/sys v0.49.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	golang.org/x/time v0.15.0 // indirect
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

replace github.com/readback-mcp/readback/memory => ../memory
