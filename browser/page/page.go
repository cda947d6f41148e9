// Package page links JavaScript modules into scripts for a frame's isolated
// world, where the page can neither see nor change them. It also holds the
// browser's own modules, from which every other script may import.
//
// A library names the functions that it calls in one table of Go functions,
// each of which returns a [Call] or an [ElementCall]. browsertest.CheckEntries
// holds such a table against its modules.
package page

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"sync"
)

// Script is a set of modules that is sent to a document as one.
type Script struct {
	name   string
	linked func() (linked, error)
}

//go:embed *.js
var coreFiles embed.FS

// Core is the browser's own script. It runs in a document before any other.
var Core = newScript("browser", coreFiles, nil)

// NewScript makes a script of the *.js files of a file system, which are read at first use.
//
// They are ECMAScript modules of a plain kind. An import is a list of names in
// braces, from "./file.js" or from a file of [Core] by any other path. An export
// is a function, class or constant, whose name no other module exports. Modules
// run in the order of their paths, perhaps before a document has any content, so
// their top level must only declare things.
func NewScript(name string, files fs.FS) *Script { return newScript(name, files, Core) }

func newScript(name string, files fs.FS, base *Script) *Script {
	s := &Script{name: name}
	s.linked = sync.OnceValues(func() (linked, error) { return link(files, base) })
	return s
}

// Name returns the name that the script was given.
func (s *Script) Name() string { return s.name }

// Exports is an expression for the object that holds the script's exports. It is undefined until the script has run.
// Its key is a symbol because a page's elements appear in every world as globals, under their ids.
func (s *Script) Exports() string { return fmt.Sprintf("globalThis[Symbol.for(%q)]", s.name) }

// Source is an expression that runs the script, unless it has run in the document already, and gives its exports.
func (s *Script) Source() (string, error) {
	l, err := s.linked()
	if err != nil {
		return "", fmt.Errorf("linking script %s: %w", s.name, err)
	}
	return s.Exports() + " ??= " + l.source, nil
}

// Call is an exported function of a script with its arguments, which travel as JSON.
type Call struct {
	Script *Script
	Name   string
	Args   []any
}

// ElementCall is a [Call] that lacks its first argument, an element.
type ElementCall Call

// Element is a *browser.Element. Anywhere among a call's arguments, it arrives as the DOM element.
type Element = json.Marshaler

// Call names a function of the script and its arguments.
func (s *Script) Call(name string, args ...any) Call { return Call{Script: s, Name: name, Args: args} }

// OnElement names a function of the script and its arguments after the first.
func (s *Script) OnElement(name string, args ...any) ElementCall {
	return ElementCall(s.Call(name, args...))
}

// On returns the call with one more argument before the others.
func (c Call) On(first any) Call {
	c.Args = append([]any{first}, c.Args...)
	return c
}
