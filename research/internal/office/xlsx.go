package office

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/compose"
	"github.com/readback-mcp/readback/research/internal/sheet"
)

const maxSheetColumns = 16384

type workbook struct {
	*archive
	strings []string
	formats []numberFormat // by style
	// These count all sheets, since a few bytes of XML can name a far cell or a long string.
	cells, size, area int
}

func (a *archive) workbook(w *compose.Writer, main string, root *node) error {
	links := a.links(main)
	b := &workbook{archive: a, formats: formatsOf(a.optional(links.first("styles")), root.child("workbookPr").flag("date1904"))}
	if part := links.first("sharedStrings"); a.has(part) {
		b.stream(part, func(n *node) {
			b.strings = append(b.strings, richText(n))
			b.spend(16)
		}, "si")
	}
	for entry := range root.child("sheets").all("sheet") {
		link := links[entry.link()]
		if link.kind != "worksheet" {
			continue
		}
		if strings.HasSuffix(strings.ToLower(entry.attr("state")), "hidden") {
			w.Hide(entry.attr("name"))
			continue
		}
		rows, hidden := b.rows(link.target)
		if len(rows) == 0 || b.err != nil {
			continue
		}
		if b.area += len(rows) * len(slices.MaxFunc(rows, func(x, y []string) int { return len(x) - len(y) })); b.area > sheet.MaxCells {
			return sheet.ErrTooLarge
		}
		w.Heading(2, entry.attr("name"))
		if err := sheet.Write(w, entry.attr("name"), rows, len(hidden)); err != nil {
			return err
		}
		w.Hide(hidden...)
	}
	return nil
}

// stream passes the elements of these names to use, one at a time: a sheet is too large to hold as a tree.
func (b *workbook) stream(part string, use func(*node), names ...string) {
	const deepest, longestElement = 64, 1 << 20
	source := &io.LimitedReader{R: bytes.NewReader(b.part(part))}
	d := decoder(source)
	for depth := 0; b.spend(0); {
		source.N = longestElement
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		switch token := token.(type) {
		case xml.EndElement:
			depth--
		case xml.StartElement:
			n, wanted := &node{XMLName: token.Name}, slices.Contains(names, token.Name.Local)
			if wanted && token.Name.Local != "row" { // a row's cells come one by one
				err = d.DecodeElement(n, &token)
			} else {
				n.Attrs, depth = token.Attr, depth+1
			}
			if wanted && err == nil {
				use(n)
			}
		}
		if err != nil || depth > deepest {
			b.fail(errDamaged)
		}
	}
}

// rows returns a sheet's visible cells, with an empty row for each gap, and the text of its hidden rows.
func (b *workbook) rows(part string) (rows [][]string, hidden []string) {
	var hiddenColumns [maxSheetColumns]bool
	var hiddenRows []int
	var merged []string
	index := map[int]int{} // by row number
	number, column := 0, 0
	b.stream(part, func(n *node) {
		switch n.name() {
		case "col":
			for i := max(n.number("min"), 1); n.flag("hidden") && i <= min(n.number("max"), maxSheetColumns); i++ {
				hiddenColumns[i-1] = true
				b.count(1, 0)
			}
		case "row":
			if next := max(n.number("r"), number+1); next > number+1 {
				rows, number = append(rows, nil), next-1
			}
			number, column = number+1, 0
			if index[number] = len(rows); n.flag("hidden") {
				hiddenRows = append(hiddenRows, len(rows))
			}
			rows = append(rows, nil)
			b.count(1, 0)
		case "c":
			if at, _, ok := address(n.attr("r")); ok {
				column = at
			}
			if text := b.value(n); text != "" && len(rows) > 0 && column < maxSheetColumns && !hiddenColumns[column] {
				if b.format(n).struck {
					text = "~~" + text + "~~"
				}
				b.set(&rows[len(rows)-1], column, text)
			}
			column++
		case "mergeCell":
			merged = append(merged, n.attr("ref"))
		}
	}, "col", "row", "c", "mergeCell")
	for _, area := range merged {
		b.fillDown(rows, index, area)
	}
	for _, i := range hiddenRows {
		if len(rows[i]) > 0 {
			hidden, rows[i] = append(hidden, strings.Join(rows[i], " ")), nil
		}
	}
	return rows, hidden
}

func (b *workbook) count(cells, size int) {
	if b.cells += cells; b.cells > sheet.MaxCells {
		b.fail(sheet.ErrTooLarge)
	}
	if b.size += size; b.size > content.MaxBytes {
		b.fail(errLong)
	}
}

func (b *workbook) set(row *[]string, column int, text string) {
	missing := max(0, column+1-len(*row))
	b.count(max(missing, 1), len(text))
	*row = append(*row, make([]string, missing)...)
	(*row)[column] = text
}

// fillDown repeats a merged cell in each row that it spans, as it belongs to them all.
func (b *workbook) fillDown(rows [][]string, index map[int]int, area string) {
	from, to, _ := strings.Cut(area, ":")
	column, top, ok := address(from)
	_, bottom, _ := address(to)
	first, known := index[top]
	if !ok || !known || column >= len(rows[first]) {
		return
	}
	for number := top + 1; number <= bottom && b.err == nil; number++ {
		b.count(1, 0)
		if i, ok := index[number]; ok && len(rows[i]) > 0 {
			b.set(&rows[i], column, rows[first][column])
		}
	}
}

// address reads a reference such as B7: its column from 0, and its row's number.
func address(reference string) (column, row int, ok bool) {
	letters := strings.TrimRight(reference, "0123456789")
	for _, c := range letters {
		if column = 26*column + int(c-'A') + 1; c < 'A' || c > 'Z' || column > maxSheetColumns {
			return 0, 0, false
		}
	}
	row, err := strconv.Atoi(reference[len(letters):])
	return column - 1, row, err == nil && column > 0
}

// value is what a cell held when the file was saved. A formula that was never worked out is shown as such.
func (b *workbook) value(c *node) string {
	stored := c.child("v").text()
	switch kind := c.attr("t"); {
	case kind == "inlineStr":
		return richText(c.child("is"))
	case stored == "" && kind != "str" && c.child("f").text() != "":
		return "=" + c.child("f").text()
	case stored == "":
		return ""
	case kind == "s":
		i, err := strconv.Atoi(stored)
		if err != nil || i < 0 || i >= len(b.strings) {
			b.fail(errDamaged)
			return ""
		}
		return b.strings[i]
	case kind == "b":
		return strings.ToUpper(strconv.FormatBool(stored == "1"))
	case kind != "" && kind != "n":
		return stored
	}
	return b.format(c).show(stored)
}

func (b *workbook) format(c *node) numberFormat {
	if style := c.number("s"); style >= 0 && style < len(b.formats) {
		return b.formats[style]
	}
	return numberFormat{}
}

var escapedCharacter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`) })

// richText leaves out the phonetic readings that Japanese Excel stores beside a text.
func richText(n *node) string {
	var out strings.Builder
	out.WriteString(n.child("t").text())
	for r := range n.all("r") {
		text := r.child("t").text()
		if r.child("rPr", "vertAlign").attr("val") == "superscript" {
			text = "^" + text
		}
		if isOn(r.child("rPr", "strike")) {
			text = "~~" + text + "~~"
		}
		out.WriteString(text)
	}
	return escapedCharacter().ReplaceAllStringFunc(out.String(), func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}
