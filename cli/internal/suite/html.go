package suite

import (
	"bytes"
	_ "embed" // the page
	"encoding/base64"
	"html/template"
	"slices"
)

//go:embed report.html
var reportPage string

// HTML returns one page that needs no other file. It has the steps of each notable test, and puts those first.
func HTML(tests []*Test) ([]byte, error) {
	page, err := template.New("report").Funcs(template.FuncMap{
		"seconds": seconds,
		"jpeg": func(data []byte) template.URL {
			return template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(data)) //nolint:gosec // base64 cannot leave the attribute
		},
	}).Parse(reportPage)
	if err != nil {
		return nil, err
	}
	failed := slices.DeleteFunc(slices.Clone(tests), func(t *Test) bool { return t.Passed() })
	passed := slices.DeleteFunc(slices.Clone(tests), func(t *Test) bool { return !t.Passed() })
	var out bytes.Buffer
	err = page.Execute(&out, map[string]any{"Tally": Count(tests), "Tests": append(failed, passed...)})
	return out.Bytes(), err
}
