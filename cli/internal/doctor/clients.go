package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/readback-mcp/readback/cli/internal/clients"
	"github.com/readback-mcp/readback/cli/internal/config"
)

// OwnFlag keeps `readback config` from looking at the clients.
const OwnFlag = "own"

// Connection is how a client's server compares with this command.
type Connection struct {
	Client string `json:"client"`
	File   string `json:"file"`
	// Obstacles keep the server from being loaded or from starting.
	Obstacles   []string            `json:"obstacles,omitempty"`
	Differences []config.Difference `json:"differences,omitempty"`
}

// Connections returns one for each client that has an entry.
func Connections(ctx context.Context, c *config.Config) (connections []Connection) {
	for _, client := range clients.All() {
		if client.Entry() != nil {
			connections = append(connections, Compare(ctx, c, client))
		}
	}
	return connections
}

// Compare learns the settings of a client's server by starting this program as the
// client would: with the entry's flags, and with next to none of this shell's variables.
func Compare(ctx context.Context, c *config.Config, client clients.Client) Connection {
	dir, _ := os.Getwd() // without one, there is no project whose files could matter
	connection := Connection{Client: client.Title, File: client.File, Obstacles: client.Obstacles(dir)}
	theirs, err := reportUnder(ctx, client.Entry())
	if err != nil {
		connection.Obstacles = append(connection.Obstacles, "the server would not start: "+err.Error())
	} else {
		connection.Differences = c.Differences(theirs)
	}
	return connection
}

func reportUnder(ctx context.Context, entry *clients.Entry) (report config.Report, err error) {
	self, err := os.Executable()
	if err != nil || entry == nil {
		return report, cmp.Or(err, errors.New("its entry cannot be read"))
	}
	if _, err := exec.LookPath(entry.Command[0]); err != nil {
		return report, errors.New("there is no program " + entry.Command[0])
	}
	command := exec.CommandContext(ctx, self, append([]string{"config", "--json", "--" + OwnFlag}, entry.Flags()...)...)
	command.Env = entry.Env
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(strings.TrimPrefix(strings.TrimSpace(string(failed.Stderr)), "readback: "))
	}
	if err != nil {
		return report, err
	}
	return report, json.Unmarshal(output, &report)
}

// Finding is broken if the server does not run, or lacks a setting that was given here.
func (c Connection) Finding() Finding {
	if len(c.Obstacles) > 0 {
		return Finding{Broken, "client", fmt.Sprintf("%s will not load Readback: %s.", c.Client, strings.Join(c.Obstacles, "; and "))}
	}
	if len(c.Differences) == 0 {
		return Finding{Works, "client", c.Client + " starts Readback with these same settings."}
	}
	finding := Finding{Note, "client", c.Client + " starts Readback with these, unless it passes on this shell's variables:"}
	for _, d := range c.Differences {
		finding.Detail += "\n" + strings.Repeat(" ", 16) + d.String()
		if d.Lost {
			finding.Status = Broken
		}
	}
	if finding.Status == Broken {
		finding.Detail += "\n" + strings.Repeat(" ", 16) + "Run `readback start` in this shell to pass on what is missing."
	}
	return finding
}
