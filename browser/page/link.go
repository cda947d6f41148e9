package page

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// linked is a script as one expression.
type linked struct {
	source string
	homes  map[string]string // the file that exports each name
}

// link wraps each module in a function, so that it keeps what it does not export to itself. The exports
// become constants around all those functions, which is how imports reach them, in cycles too.
func link(files fs.FS, base *Script) (linked, error) {
	modules, err := readModules(files)
	if err != nil {
		return linked{}, err
	}
	l := linked{homes: map[string]string{}}
	var exports []string
	for _, m := range modules {
		for _, name := range m.exports {
			if other, taken := l.homes[name]; taken {
				return linked{}, fmt.Errorf("%s and %s both export %s", other, m.file, name)
			}
			l.homes[name] = m.file
		}
		exports = append(exports, m.exports...)
	}
	borrowed, err := l.resolve(modules, base)
	if err != nil {
		return linked{}, err
	}
	var out strings.Builder
	out.WriteString("(function () {\n'use strict';\n")
	if len(borrowed) > 0 {
		fmt.Fprintf(&out, "const {%s} = %s;\n", strings.Join(borrowed, ","), base.Exports())
	}
	for _, m := range modules {
		fmt.Fprintf(&out, "const {%[1]s} = (function () {\n%[2]s\nreturn {%[1]s};\n})();\n", strings.Join(m.exports, ","), m.body)
	}
	fmt.Fprintf(&out, "return {%s};\n})()", strings.Join(exports, ","))
	l.source = out.String()
	return l, nil
}

// resolve checks that each import is exported where it says, and returns the names that come from the base script.
func (l linked) resolve(modules []module, base *Script) (borrowed []string, err error) {
	var outer linked
	if base != nil {
		if outer, err = base.linked(); err != nil {
			return nil, err
		}
	}
	for _, m := range modules {
		for _, i := range m.imports {
			own := strings.HasPrefix(i.from, "./")
			home := l.homes[i.name]
			if !own && home != "" {
				return nil, fmt.Errorf("%s imports %s from %s, but %s exports that name too", m.file, i.name, i.from, home)
			}
			if !own {
				home, borrowed = outer.homes[i.name], append(borrowed, i.name)
			}
			if home != path.Base(i.from) {
				return nil, fmt.Errorf("%s imports %s, which %s does not export", m.file, i.name, i.from)
			}
		}
	}
	slices.Sort(borrowed)
	return slices.Compact(borrowed), nil
}

func readModules(files fs.FS) (modules []module, err error) {
	err = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".js") {
			return err
		}
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		m, err := parseModule(path.Base(name), string(text))
		modules = append(modules, m)
		return err
	})
	return modules, err
}
