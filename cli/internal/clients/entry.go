package clients

import (
	"fmt"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Entry is Readback's entry in a client's file.
type Entry struct {
	// Command is the program and its arguments.
	Command []string
	// Env is all that the server can count on, as NAME=value: what the entry sets
	// or forwards, and the few variables that every client passes on.
	Env []string
}

// passedOn are the variables that MCP's SDKs give a server, on Unix and on Windows.
var passedOn = []string{
	"HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER",
	"APPDATA", "HOMEDRIVE", "HOMEPATH", "LOCALAPPDATA", "PROGRAMFILES", "SYSTEMDRIVE", "SYSTEMROOT", "TEMP", "USERNAME", "USERPROFILE",
}

// Entry returns nil if the client's file starts no Readback.
func (c Client) Entry() *Entry {
	node := c.entryIn(c.tree())
	command, ok := lookup(node, "command").(string)
	if !ok {
		return nil
	}
	entry := &Entry{Command: append([]string{command}, texts(lookup(node, "args"))...)}
	for _, name := range slices.Concat(passedOn, texts(lookup(node, c.forwards))) {
		if value, ok := os.LookupEnv(name); ok {
			entry.Env = append(entry.Env, name+"="+value)
		}
	}
	env, _ := lookup(node, "env").(map[string]any)
	for name, value := range env {
		if c.reference != "" && value == fmt.Sprintf(c.reference, name) {
			value = os.Getenv(name)
		}
		entry.Env = append(entry.Env, fmt.Sprintf("%s=%v", name, value))
	}
	return entry
}

// Flags returns what follows "serve".
func (e Entry) Flags() []string {
	if at := slices.Index(e.Command, "serve"); at >= 0 {
		return e.Command[at+1:]
	}
	return nil
}

func (c Client) entryIn(tree any) any { return lookup(tree, c.section, serverName) }

func (c Client) tree() map[string]any { return c.read(c.File) }

// read returns nil for a file of the client's that is missing or does not parse.
func (c Client) read(file string) map[string]any {
	data, err := os.ReadFile(file)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return nil
	}
	tree, _ := c.format().decode(data)
	return tree
}

// texts returns the strings of a list.
func texts(node any) (items []string) {
	list, _ := node.([]any)
	for _, item := range list {
		if text, ok := item.(string); ok {
			items = append(items, text)
		}
	}
	return items
}
