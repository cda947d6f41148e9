// Package inventory reads objects.inv, the index of names that Sphinx and some other generators write.
package inventory

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"io"
	"regexp"
	"strings"
	"sync"
)

// What is read of an inventory, at most.
const (
	MaxBytes = 20 << 20 // decompressed
	MaxItems = 100_000
)

// An Item is a name, or the title of a section, and the page that has it, relative to the inventory.
type Item struct{ Name, Page string }

// A line is a name, its domain and role, a priority, an address and a title. Names and titles may have spaces.
var line = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.+?) \S+:\S+ -?\d+ (\S*) (.*)$`) })

// Parse returns the items of an inventory of version 2. It keeps what precedes any damage.
func Parse(data []byte) (items []Item) {
	const headerLines = 4
	parts := bytes.SplitN(data, []byte("\n"), headerLines+1)
	if len(parts) <= headerLines || string(bytes.TrimSpace(parts[0])) != "# Sphinx inventory version 2" {
		return nil
	}
	body, err := zlib.NewReader(bytes.NewReader(parts[headerLines]))
	if err != nil {
		return nil
	}
	for lines := bufio.NewScanner(io.LimitReader(body, MaxBytes)); len(items) < MaxItems && lines.Scan(); {
		fields := line().FindStringSubmatch(lines.Text())
		if fields == nil {
			continue
		}
		name, address, title := fields[1], fields[2], fields[3]
		if stem, ok := strings.CutSuffix(address, "$"); ok {
			address = stem + name
		}
		if title != "-" {
			name = title
		}
		page, _, _ := strings.Cut(address, "#")
		items = append(items, Item{name, page})
	}
	return items
}
