package clients

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// change is one key of our entry and the value that it must have.
type change struct {
	path  []string
	value any
}

// edit returns text with Readback's entry in it, and the names of the flags that
// the entry kept. The result is decoded again and compared, so a layout that the
// editor gets wrong is refused, not written.
func (c Client) edit(text []byte, server Server) (edited []byte, kept []string, err error) {
	format := c.format()
	want, err := format.decode(text)
	if err != nil {
		return nil, nil, err
	}
	entry, _ := lookup(want, c.section, serverName).(map[string]any)
	if entry["url"] != nil || entry["httpUrl"] != nil {
		return nil, nil, fmt.Errorf("it already has a server named %q at a URL", serverName)
	}
	if len(server.Needed) > 0 && c.forwards == "" && c.reference == "" {
		return nil, nil, fmt.Errorf("this client cannot pass on %s, and setup writes it to no file. "+
			"Put it in Readback's config.toml, and run this without the variable", strings.Join(server.Needed, " or "))
	}
	old, _ := entry["args"].([]any)
	args, kept := mergeArgs(old, server.Flags)
	for _, change := range c.changes(entry, args, server) {
		path := append([]string{c.section, serverName}, change.path...)
		if reflect.DeepEqual(lookup(want, path...), change.value) {
			continue
		}
		if err := put(want, path, change.value); err != nil {
			return nil, nil, err
		}
		if text, err = format.set(text, path, change.value); err != nil {
			return nil, nil, err
		}
	}
	if got, err := format.decode(text); err != nil || !sameTree(got, want) {
		return nil, nil, errors.New("its servers are written in a way that cannot be edited safely")
	}
	return text, kept, nil
}

// mergeArgs puts flags after those of an entry's old ones that they do not replace.
func mergeArgs(old []any, flags []string) (args []any, kept []string) {
	nameOf := func(word string) string {
		name, _, _ := strings.Cut(word, "=")
		return name
	}
	args = []any{"serve"}
	if at := slices.IndexFunc(old, func(arg any) bool { return arg == any("serve") }); at >= 0 {
		replaced := false // a word that is no flag is the value of the one before
		for _, arg := range old[at+1:] {
			if word, _ := arg.(string); strings.HasPrefix(word, "--") {
				name := nameOf(word)
				replaced = slices.ContainsFunc(flags, func(flag string) bool { return nameOf(flag) == name })
				if !replaced && !slices.Contains(kept, name) {
					kept = append(kept, name)
				}
			}
			if !replaced {
				args = append(args, arg)
			}
		}
	}
	for _, flag := range flags {
		args = append(args, flag)
	}
	return args, kept
}

func (c Client) changes(entry map[string]any, args []any, server Server) []change {
	var changes []change
	if c.typed {
		changes = append(changes, change{[]string{"type"}, "stdio"})
	}
	changes = append(changes, change{[]string{"command"}, server.Command}, change{[]string{"args"}, args})
	if c.forwards != "" {
		names, _ := entry[c.forwards].([]any)
		for _, name := range slices.Concat(server.Needed, server.Live) {
			if !slices.Contains(texts(names), name) {
				names = append(slices.Clip(names), name)
			}
		}
		if names != nil {
			changes = append(changes, change{[]string{c.forwards}, names})
		}
	} else {
		for _, name := range server.Needed {
			changes = append(changes, change{[]string{"env", name}, fmt.Sprintf(c.reference, name)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(server.Env)) {
		changes = append(changes, change{[]string{"env", name}, server.Env[name]})
	}
	return changes
}

// sameTree compares by print, under which TOML's nan equals itself.
func sameTree(a, b map[string]any) bool { return fmt.Sprint(a) == fmt.Sprint(b) }

func lookup(node any, path ...string) any {
	for _, key := range path {
		table, _ := node.(map[string]any)
		node = table[key]
	}
	return node
}

func put(table map[string]any, path []string, value any) error {
	for _, key := range path[:len(path)-1] {
		if table[key] == nil {
			table[key] = map[string]any{}
		}
		var ok bool
		if table, ok = table[key].(map[string]any); !ok {
			return fmt.Errorf("%q does not hold named entries", key)
		}
	}
	table[path[len(path)-1]] = value
	return nil
}
