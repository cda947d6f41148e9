package research

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/readback-mcp/readback/extract/content"
	folded "github.com/readback-mcp/readback/extract/value/words"
	"github.com/readback-mcp/readback/research/internal/sheet"
)

const (
	maxJSONTables = 20
	// maxJSONPath is how many objects deep rows are looked for, and their members made columns.
	maxJSONPath = 5
)

// A jsonListing is the arrays of a JSON document as tables, and the plain members that stand around them.
type jsonListing struct {
	tables   []content.Table
	envelope []jsonMember
	cells    int
}

type jsonMember struct {
	path  string
	value gjson.Result
}

// listingOf finds the rows in root, the largest table first.
func listingOf(root gjson.Result) *jsonListing {
	l := new(jsonListing)
	l.search("", root, 0)
	slices.SortStableFunc(l.tables, func(a, b content.Table) int { return len(b.Rows)*len(b.Rows[0]) - len(a.Rows)*len(a.Rows[0]) })
	l.tables = l.tables[:min(len(l.tables), maxJSONTables)]
	return l
}

func joinPath(path, name string) string {
	const longestName = 120
	return strings.TrimPrefix(path+"."+strings.ToValidUTF8(name[:min(len(name), longestName)], ""), ".")
}

func (l *jsonListing) search(path string, value gjson.Result, depth int) {
	switch {
	case value.IsArray(), isKeyedRecords(value):
		if t, ok := l.tableOf(value, depth == 0); ok {
			t.Caption = path
			l.tables = append(l.tables, t)
		}
	case !value.IsObject():
		l.envelope = append(l.envelope, jsonMember{path, value})
	case depth < maxJSONPath:
		for name, member := range value.ForEach {
			l.search(joinPath(path, name.Str), member, depth+1)
		}
	}
}

// isKeyedRecords holds for an object whose members are all objects, most of which begin alike.
func isKeyedRecords(value gjson.Result) bool {
	firstNames, members := map[string]bool{}, 0
	for _, member := range value.ForEach {
		if !member.IsObject() {
			return false
		}
		members++
		for name := range member.ForEach {
			firstNames[name.Str] = true
			break
		}
	}
	return members > 1 && 2*len(firstNames) <= members
}

// tableOf makes a column of every member that any record has. Plain values are rows only if they are the whole document.
func (l *jsonListing) tableOf(records gjson.Result, whole bool) (t content.Table, ok bool) {
	columns := map[string]int{}
	var row []string
	set := func(name, text string) {
		at, known := columns[name]
		if !known {
			at, columns[name], t.Headers = len(columns), len(columns), append(t.Headers, name)
		}
		row = append(row, make([]string, max(0, at+1-len(row)))...)
		row[at] = text
	}
	for key, record := range records.ForEach {
		if row = nil; records.IsObject() {
			set("key", key.Str)
		}
		switch {
		case record.IsArray():
			for i, cell := range record.Array() {
				set(strconv.Itoa(i+1), cellOf(cell))
			}
		case record.IsObject():
			flatten("", record, 1, set)
		case whole:
			set("value", cellOf(record))
		}
		if t.Rows = append(t.Rows, row); l.cells+len(t.Rows)*len(columns) > sheet.MaxCells {
			l.cells = sheet.MaxCells + 1
			return t, false
		}
	}
	l.cells += len(t.Rows) * len(columns)
	for i, row := range t.Rows {
		t.Rows[i] = append(row, make([]string, len(columns)-len(row))...)
	}
	return t, len(columns) > 0
}

func flatten(path string, record gjson.Result, depth int, set func(name, text string)) {
	for name, member := range record.ForEach {
		if member.IsObject() && depth < maxJSONPath {
			flatten(joinPath(path, name.Str), member, depth+1, set)
		} else {
			set(joinPath(path, name.Str), cellOf(member))
		}
	}
}

// cellOf keeps a number as it is written, and lists an array of plain values.
func cellOf(value gjson.Result) string {
	switch {
	case value.Type == gjson.String, value.Type == gjson.Null:
		return value.Str
	case value.Type != gjson.JSON:
		return value.Raw
	case value.IsArray() && !strings.ContainsAny(value.Raw[1:], "[{"):
		var items []string
		for _, item := range value.ForEach {
			items = append(items, cellOf(item))
		}
		return strings.Join(items, ", ")
	}
	return value.Get("@ugly").Raw
}

// paging reads the envelope by the words in its names. silent is set if none of them is about pages at all.
func (l *jsonListing) paging() (total int, next string, more, silent bool) {
	rows, count, ended := len(l.tables[0].Rows), 0, false
	silent = true
	for _, m := range l.envelope {
		name := folded.SplitName(m.path)
		says := func(list string) bool {
			return slices.ContainsFunc(name, func(word string) bool { return folded.Among(word, list) })
		}
		n, err := strconv.Atoi(m.value.String())
		isSet := !slices.Contains([]string{"", "false", "0"}, m.value.String())
		switch {
		case says("next more truncated incomplete continuation") && !isSet:
			ended = true
		case says("next") && (strings.HasPrefix(m.value.Str, "http") || strings.IndexAny(m.value.Str, "/?") == 0):
			next = m.value.Str
		case says("next more truncated incomplete continuation"):
			more = true
		case says("page pages cursor offset limit token"):
		case says("total found") && err == nil:
			total = cmp.Or(total, n)
		case says("count") && err == nil:
			count = n
		default:
			continue
		}
		silent = false
	}
	// A count may be this page's alone, unless it is more than that or no page follows.
	if count > rows || ended {
		total = cmp.Or(total, count)
	}
	return total, next, more, silent
}
