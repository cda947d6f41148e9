package workflow

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
)

// This file knows the ways in which a script reshapes a form on its way to the server.

// withBareKeys notes each value's key without a prefix that all the form's
// names share. A form that is made from a schema calls its price root_price, and sends price.
func withBareKeys(values []Value) []Value {
	var prefixes []string
	for _, v := range values {
		if len(v.Names) > 0 {
			prefixes = append(prefixes, v.Names[0][:strings.IndexAny(v.Names[0], "_-")+1])
		}
	}
	if len(prefixes) < 2 || len(slices.Compact(prefixes)) > 1 || prefixes[0] == "" {
		return values
	}
	values = slices.Clone(values)
	for i := range values {
		if v := &values[i]; len(v.Names) > 0 {
			v.bare = lastKey(strings.TrimPrefix(v.Names[0], prefixes[0]))
		}
	}
	return values
}

// hasTree reports whether a value that is JSON text is there as a structure, with every leaf.
func (p *payload) hasTree(v *Value) bool {
	if v.Kind != Typed || v.empty() || !strings.HasPrefix(strings.TrimSpace(v.Shown[0]), "{") || !json.Valid([]byte(v.Shown[0])) {
		return false
	}
	leaves := wire.Params("", v.Shown[0])
	return len(leaves) > 0 && !slices.ContainsFunc(leaves, func(leaf wire.Param) bool {
		return !slices.Contains(p.byKey[lastKey(leaf.Name)], leaf.Value)
	})
}

// hasCell reports whether a tick in a grid, labelled "Row / Column", is there as one of these listed under the other.
func (p *payload) hasCell(v *Value) bool {
	row, column, inGrid := strings.Cut(v.Label, " / ")
	lists := func(key, member string) bool {
		return slices.ContainsFunc(p.byKey[lastKey(key)], func(sent string) bool { return holds(sent, member) })
	}
	ticked := v.Kind == Ticked && slices.Equal(v.Shown, []string{"true"})
	return ticked && inGrid && (lists(row, column) || lists(column, row))
}
