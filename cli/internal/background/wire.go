// Package background lets shell commands share one browser and ledger: they
// talk to a process that starts on demand, over a socket that only its owner can
// reach.
package background

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/readback-mcp/readback/cli/internal/config"
	"github.com/readback-mcp/readback/mcpserver"
)

// A connection carries one request and its events, each a line of JSON. Every
// later version must still understand a request to close.
type request struct {
	Close    bool            `json:"close,omitempty"`
	Version  string          `json:"version,omitempty"`
	Settings config.Values   `json:"settings,omitempty"`
	Tool     string          `json:"tool,omitempty"`
	Args     json.RawMessage `json:"args,omitempty"`
}

// An event with no field set says that the request was taken on. A connection
// that ends before one has done nothing, so its request is safe to send again.
type event struct {
	Refused  string           `json:"refused,omitempty"`
	Progress *progress        `json:"progress,omitempty"`
	Reply    *mcpserver.Reply `json:"reply,omitempty"`
}

type progress struct {
	Done    int    `json:"done"`
	Total   int    `json:"total"`
	Message string `json:"message"`
}

const (
	maxNameLength = 32
	// maxSocketPath is what fits a socket address on every system.
	maxSocketPath = 100
)

// Address is where one named session is found.
type Address struct {
	Name string
	dir  string
}

// Locate returns the address of a session of the given home folder.
func Locate(home, name string) (Address, error) {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	if name == "" || len(name) > maxNameLength || strings.Trim(name, plain) != "" {
		return Address{}, fmt.Errorf("%q cannot name a session: use up to %d letters, digits, - and _", name, maxNameLength)
	}
	return Address{Name: name, dir: socketDir(home)}, nil
}

func socketDir(home string) string {
	dir := filepath.Join(home, "run")
	if len(dir)+len("/.sock")+maxNameLength > maxSocketPath {
		sum := sha256.Sum256([]byte(home))
		dir = filepath.Join(shortTempDir(), fmt.Sprintf("readback-run-%d-%x", os.Getuid(), sum[:6]))
	}
	return dir
}

// All returns the address of every session that has a socket.
func All(home string) []Address {
	dir := socketDir(home)
	entries, _ := os.ReadDir(dir) // no folder, no sessions
	var all []Address
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".sock"); ok {
			all = append(all, Address{Name: name, dir: dir})
		}
	}
	return all
}

func (a Address) file(extension string) string { return filepath.Join(a.dir, a.Name+extension) }

// prepare makes the socket's folder, and refuses one that others control.
func (a Address) prepare() error {
	if err := os.MkdirAll(a.dir, 0o700); err != nil {
		return &Error{err.Error(), "Set READBACK_HOME to a folder that you can write"}
	}
	info, err := os.Lstat(a.dir)
	if err != nil {
		return err
	}
	if !info.IsDir() || !private(info) {
		return &Error{a.dir + " is not a folder for you alone", "Remove it, or set READBACK_HOME"}
	}
	return nil
}
