package researchtools

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research"
)

// savedPage is the result of a read into a file.
type savedPage struct {
	pageInfo
	File     *output.Saved `json:"file"`
	NextPage string        `json:"next_page,omitempty"`
}

func (r *savedPage) Render(text *tool.Text) {
	r.render(text)
	r.File.Render(text)
	if r.NextPage != "" {
		text.Line("Next page: %s", tool.Clip(r.NextPage, urlClip))
	}
}

// checkFile refuses arguments that pick a part of a page, since a file gets all of it.
func (r readRequest) checkFile() error {
	if tableWriter(r.Name) != nil {
		return tool.Errorf("bad_argument", "Name it .md, or use extract", "read writes Markdown, not rows")
	}
	partial := r.Query != "" || r.Offset > 0 || r.MaxChars > 0
	if other := r.Picture || r.URL == "*" || r.Site != ""; r.Name != "" && (partial || other) {
		return tool.Errorf("bad_argument", "Leave out query, offset, max_chars, picture and site", "file takes the whole text of one page")
	}
	return nil
}

func (env *Env) savePage(doc *research.Document, markdown string, req readRequest) (tool.Result, error) {
	if req.bare() {
		markdown = extract.WithoutAddresses(markdown)
	}
	saved, err := env.Output.Save(req.File, []byte(env.Scrub(markdown)))
	return &savedPage{pageInfo: infoOf(doc), File: saved, NextPage: doc.Page.Next}, err
}

// tableWriter returns the writer for a file's name, or nil.
func tableWriter(name string) func(columns []string, rows [][]string) []byte {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".csv":
		return asCSV
	case ".json":
		return asJSON
	}
	return nil
}

// saveRows writes the matching rows from offset on, all of them unless there is a limit.
func (env *Env) saveRows(r *extractResult, req extractRequest) (err error) {
	rows := r.Rows[min(req.Offset, len(r.Rows)):]
	if req.Limit > 0 {
		rows = rows[:min(req.Limit, len(rows))]
	}
	scrub := func(cells []string) []string {
		clean := make([]string, max(len(cells), len(r.Columns)))
		for i, cell := range cells {
			clean[i] = env.Scrub(cell)
		}
		return clean
	}
	clean := make([][]string, len(rows))
	for i, row := range rows {
		clean[i] = scrub(row)
	}
	r.File, err = env.Output.Save(req.File, tableWriter(req.Name)(scrub(r.Columns), clean))
	r.Matching, r.Written, r.Rows = len(r.Rows), len(rows), nil
	return err
}

var (
	// formula matches where a spreadsheet would begin one: at the start of a cell, or after what it may take for the
	// end of a cell, as it does with a semicolon in much of Europe.
	formula      = regexp.MustCompile(`(^|[;\t\r\n])([\s\p{Z}\p{Cf}"]*[=+\-@＝＋－＠])`)
	signedNumber = regexp.MustCompile(`^[+-]?\p{Sc}?[\d.,]*\d\s?[%\p{Sc}]?$|^-$`)
)

// asCSV puts an apostrophe before what a spreadsheet would run. The byte order mark tells Excel that the file is UTF-8.
func asCSV(columns []string, rows [][]string) []byte {
	file := bytes.NewBufferString("\uFEFF")
	out := csv.NewWriter(file)
	for _, row := range append([][]string{columns}, rows...) {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = cell; !signedNumber.MatchString(cell) {
				cells[i] = formula.ReplaceAllString(cell, "$1'$2")
			}
		}
		_ = out.Write(cells) // to memory
	}
	out.Flush()
	return file.Bytes()
}

// asJSON writes an object for each row, whose values are all strings. Columns of one name are numbered.
func asJSON(columns []string, rows [][]string) []byte {
	objects := make([]map[string]string, len(rows))
	for i, row := range rows {
		objects[i] = map[string]string{}
		for j, cell := range row {
			name := "column"
			if j < len(columns) && columns[j] != "" {
				name = columns[j]
			}
			key := name
			for n := 2; hasKey(objects[i], key); n++ {
				key = name + " " + strconv.Itoa(n)
			}
			objects[i][key] = cell
		}
	}
	data, _ := json.MarshalIndent(objects, "", "  ") // strings always encode
	return append(data, '\n')
}

func hasKey(object map[string]string, key string) bool {
	_, has := object[key]
	return has
}
