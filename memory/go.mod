module github.com/readback-mcp/readback/memory

go 1.26.0

require github.com/zalando/go-keyring v0.2.9

require (
	github.com/danieljoos/wincred v1.2.3 // indirect
	github.com/godbus/dbus/v5 v5.2.2 // indirect
	golang.org/x/sys v0.49.0 // indirect
)
