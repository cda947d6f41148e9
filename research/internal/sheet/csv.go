package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
)

const delimiters = "\t;,|"

// ReadCSV reads delimited text whose lines end in "\n". An empty line is an empty row.
func ReadCSV(text string) ([][]string, error) {
	first, rest, _ := strings.Cut(text, "\n")
	var delimiter rune
	if hint, ok := strings.CutPrefix(strings.Trim(first, `"`), "sep="); ok && len(hint) == 1 { // Excel's
		delimiter, text = rune(hint[0]), "\n"+rest
	} else {
		delimiter = delimiterOf(text)
	}
	if strings.Count(text, string(delimiter))+strings.Count(text, "\n") > MaxCells {
		return nil, ErrTooLarge
	}
	rows, err := records(text, delimiter, false)
	broken, ok := errors.AsType[*csv.ParseError](err)
	if !ok {
		return rows, err
	}
	// A stray quote, as in 5" nail, is harmless unless it swallows the lines after it.
	rows, err = records(text, delimiter, true)
	for _, row := range rows {
		for _, cell := range row {
			if strings.Contains(cell, "\n") && strings.ContainsRune(cell, delimiter) {
				return nil, fmt.Errorf("a CSV file with an unmatched quote in line %d", broken.StartLine)
			}
		}
	}
	return rows, err
}

func records(text string, delimiter rune, lazy bool) (rows [][]string, err error) {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = delimiter, -1, lazy, delimiter != '\t'
	for {
		at := r.InputOffset()
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return rows, err
		}
		if text[at] == '\n' {
			rows = append(rows, nil)
		}
		rows = append(rows, row)
	}
}

// delimiterOf picks the one that parts the most of the first lines into the
// same number of cells. A comma loses a tie, since it may be a decimal mark.
func delimiterOf(text string) rune {
	best, most := ',', 0
	for _, delimiter := range delimiters {
		rows, _ := records(text[:min(len(text), 64<<10)], delimiter, true)
		alike, lines := map[int]int{}, 0
		for _, row := range rows {
			alike[len(row)]++
			lines += min(len(row), 1)
		}
		for cells, n := range alike {
			if cells > 1 && n > most && 3*n > lines {
				best, most = delimiter, n
			}
		}
	}
	return best
}
