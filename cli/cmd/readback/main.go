// Command readback is a browser for AI coding agents that checks its own work.
package main

import (
	"os"

	"github.com/readback-mcp/readback/cli/internal/command"
)

func main() {
	os.Exit(command.Main())
}
