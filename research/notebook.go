package research

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/readback-mcp/readback/research/internal/compose"
)

var notebookPatterns = sync.OnceValue(func() (p struct{ colour, picture *regexp.Regexp }) {
	p.colour = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`)
	p.picture = regexp.MustCompile(`data:image/[\w+.-]+;base64,[A-Za-z0-9+/=]+`)
	return p
})

func isNotebook(root gjson.Result) bool {
	return root.IsObject() && root.Get("nbformat").Int() >= 4 && root.Get("cells").IsArray()
}

// parseNotebook writes a Jupyter notebook's cells, and the text that they put out, as Markdown.
func parseNotebook(root gjson.Result, pageURL string) *parsed {
	language := cmp.Or(root.Get("metadata.language_info.name").Str, root.Get("metadata.kernelspec.language").Str)
	if strings.ContainsAny(language, "` \r\n") {
		language = ""
	}
	var blocks []string
	fence := func(language, text string) {
		if strings.TrimSpace(text) != "" {
			blocks = append(blocks, compose.Fence(language, notebookPatterns().colour.ReplaceAllString(text, "")))
		}
	}
	for _, cell := range root.Get("cells").ForEach {
		source := joinedLines(cell.Get("source"), "")
		switch cell.Get("cell_type").Str {
		case "markdown":
			blocks = append(blocks, notebookPatterns().picture.ReplaceAllString(strings.TrimRight(source, "\n"), ""))
		case "code":
			fence(language, source)
		default:
			fence("", source)
		}
		for _, output := range cell.Get("outputs").ForEach {
			fence("output", cmp.Or(joinedLines(output.Get("text"), ""), joinedLines(output.Get("data.text/markdown"), ""),
				joinedLines(output.Get("data.text/plain"), ""), joinedLines(output.Get("traceback"), "\n"), errorOf(output)))
		}
	}
	p := parseMarkdown(strings.Join(blocks, "\n\n"), pageURL)
	p.format = Notebook
	return p
}

func errorOf(output gjson.Result) string {
	return strings.Trim(output.Get("ename").Str+": "+output.Get("evalue").Str, ": ")
}

// joinedLines reads a text that is stored whole or as an array of lines.
func joinedLines(value gjson.Result, between string) string {
	var lines []string
	for _, line := range value.Array() {
		lines = append(lines, line.Str)
	}
	return strings.Join(lines, between)
}
