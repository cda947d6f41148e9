// Package clients connects MCP clients to Readback by editing their settings
// files, and leaves everything else in those files as it was.
package clients

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const serverName = "readback"

// Server is how a client should start Readback.
type Server struct {
	Command string
	// Flags follow "serve", each as one word. An existing entry keeps its other
	// flags, so that connecting again never drops a rule such as --allow-domain.
	Flags []string
	// Env are variables to set, with no secret among them.
	Env map[string]string
	// The client is asked to pass on its own Live variables if it has a list for
	// that, and its Needed ones in whatever way it has.
	Live, Needed []string
}

// Client is one program that speaks MCP.
type Client struct {
	Name, Title string
	// File is its settings file, or empty if there is none to edit.
	File string

	// section is the key that holds its servers.
	section string
	// typed clients want "type": "stdio".
	typed bool
	// Either its folder or its program shows that it is installed.
	folder, program string
	// system is the folder of an administrator's rules.
	system string
	// A client passes on a variable of its own if the entry's key forwards lists
	// it, or if a value refers to it in the format reference. It may have neither.
	forwards, reference string
	obstacles           func(c Client, command []string, dir string) []string
}

// Names returns the names of the known clients.
func Names() []string {
	var names []string
	for _, client := range All() {
		names = append(names, client.Name)
	}
	return names
}

// Named returns the client of that name.
func Named(name string) (Client, error) {
	if i := slices.Index(Names(), strings.ToLower(name)); i >= 0 {
		return All()[i], nil
	}
	return Client{}, fmt.Errorf("there is no client %q. Name one of %s", name, strings.Join(Names(), ", "))
}

// Installed reports whether the client seems to be on this machine.
func (c Client) Installed() bool {
	for _, path := range []string{c.File, c.folder} {
		if exists(path) && filepath.IsAbs(path) {
			return true
		}
	}
	_, err := exec.LookPath(c.program)
	return err == nil
}

// Block returns the settings that connect the client, in its file's format.
func (c Client) Block(server Server) (string, error) {
	block, _, err := c.edit(nil, server)
	return string(block), err
}

// format reads and changes one kind of settings file.
type format interface {
	decode(text []byte) (map[string]any, error)
	// set gives the key at path a value and changes no other byte.
	set(text []byte, path []string, value any) ([]byte, error)
}

func (c Client) format() format {
	if c.Name == "codex" {
		return tomlFormat{}
	}
	return jsonFormat{}
}
