package page

import (
	"fmt"
	"strings"
)

// module is a file without its import statements and export keywords.
type module struct {
	file    string
	body    string
	imports []imported
	exports []string
}

type imported struct{ name, from string }

// parseModule goes by lines: imports, exports and the comments that it drops all start in the first column.
func parseModule(file, text string) (module, error) {
	m := module{file: file}
	var body strings.Builder
	for text != "" {
		line, rest, _ := strings.Cut(text, "\n")
		switch {
		case strings.HasPrefix(line, "import "):
			var statement string
			statement, rest, _ = strings.Cut(text, ";")
			if !m.addImport(statement) {
				return m, fmt.Errorf(`%s: write import { a, b } from "./file.js"; and not %s`, file, line)
			}
		case strings.HasPrefix(line, "export "):
			declaration := strings.TrimPrefix(line, "export ")
			name := declaredName(declaration)
			if name == "" {
				return m, fmt.Errorf("%s: export a function, class or constant by its name, and not as in %s", file, line)
			}
			m.exports = append(m.exports, name)
			body.WriteString(declaration + "\n")
		case strings.HasPrefix(line, "/**"):
			_, rest, _ = strings.Cut(text, "*/")
		default:
			body.WriteString(line)
			body.WriteByte('\n')
		}
		text = rest
	}
	m.body = body.String()
	return m, nil
}

func (m *module) addImport(statement string) bool {
	list, opens := strings.CutPrefix(statement, "import {")
	list, from, closes := strings.Cut(list, "} from ")
	if !opens || !closes {
		return false
	}
	for name := range strings.SplitSeq(strings.TrimRight(list, ", \r\n"), ",") {
		name = strings.TrimSpace(name)
		if name == "" || name != leadingName(name) {
			return false
		}
		m.imports = append(m.imports, imported{name: name, from: strings.Trim(from, `"'`)})
	}
	return true
}

// declaredName is empty for a variable, since those who import it would not see it change.
func declaredName(declaration string) string {
	for _, keyword := range []string{"function ", "function* ", "async function ", "async function* ", "const ", "class "} {
		if rest, ok := strings.CutPrefix(declaration, keyword); ok {
			return leadingName(rest)
		}
	}
	return ""
}

func leadingName(text string) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"
	return text[:len(text)-len(strings.TrimLeft(text, letters))]
}
