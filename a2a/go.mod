module github.com/readback-mcp/readback/a2a

go 1.26.0

require github.com/a2aproject/a2a-go/v2 v2.7.0

require github.com/readback-mcp/readback/extract v0.0.0 // indirect

require (
	github.com/a2aproject/a2a-go v0.3.15 // indirect
	github.com/google/uuid v1.6.0 // indirect
	github.com/readback-mcp/readback/workflow v0.0.0
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	google.golang.org/genproto/googleapis/api v0.0.0-20260526163538-3dc84a4a5aaa // indirect
	google.golang.org/genproto/googleapis/rpc v0.0.0-20260526163538-3dc84a4a5aaa // indirect
	google.golang.org/grpc v1.83.2 // indirect
	google.golang.org/protobuf v1.36.11 // indirect
)

replace (
	github.com/readback-mcp/readback/extract => ../extract
	github.com/readback-mcp/readback/workflow => ../workflow
)
