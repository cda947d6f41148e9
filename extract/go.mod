module github.com/readback-mcp/readback/extract

go 1.26.0

require github.com/readback-mcp/readback/fixtures v0.0.0

require (
	codeberg.org/readeck/go-readability/v2 v2.1.3 // indirect
	github.com/andybalholm/cascadia v1.3.4 // indirect
	github.com/go-shiori/dom v0.0.0-20230515143342-73569d674e1c // indirect
	github.com/gogs/chardet v0.0.0-20211120154057-b7413eaefb8f // indirect
	github.com/itlightning/dateparse v0.2.1 // indirect
	github.com/leanovate/gopter v0.2.11 // indirect
	github.com/yuin/goldmark v1.8.8 // indirect
	golang.org/x/net v0.61.0 // indirect
	golang.org/x/text v0.43.0 // indirect
)

replace github.com/readback-mcp/readback/fixtures => ../fixtures
