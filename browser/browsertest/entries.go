package browsertest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// CheckEntries fails the test unless a Go file of entry points agrees with the modules in some folders. Each function in
// the file must pass its parameters on to the exported function of its own name. That function must take as many,
// and its JSDoc must give the same plain types. An entry that returns anything but a page.Call leaves the first out.
func CheckEntries(t testing.TB, table string, folders ...string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), table, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	exported := exportedFunctions(t, folders)
	for _, decl := range file.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok {
			continue
		}
		name, passed := entryTarget(fn)
		if !strings.EqualFold(name, fn.Name.Name) {
			t.Errorf("%s calls %q", fn.Name.Name, name)
			continue
		}
		names, kinds := entryParameters(fn)
		if strings.Join(names, ",") != strings.Join(passed, ",") {
			t.Errorf("%s takes %v and passes %v", name, names, passed)
		}
		if wanted, found := exported[name]; !found {
			t.Errorf("no module in %s exports a function %s", folders, name)
		} else if !agree(kinds, wanted) {
			t.Errorf("%s takes %q in Go and %q in the page", name, kinds, wanted)
		}
	}
}

// entryTarget finds the call whose first argument is a literal: the function's name.
func entryTarget(fn *ast.FuncDecl) (name string, passed []string) {
	for node := range ast.Preorder(fn.Body) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 {
			continue
		}
		if literal, ok := call.Args[0].(*ast.BasicLit); ok {
			for _, arg := range call.Args[1:] {
				passed = append(passed, types.ExprString(arg))
			}
			return strings.Trim(literal.Value, `"`), passed
		}
	}
	return "", nil
}

func entryParameters(fn *ast.FuncDecl) (names, kinds []string) {
	if types.ExprString(fn.Type.Results.List[0].Type) != "page.Call" {
		kinds = []string{""}
	}
	for _, field := range fn.Type.Params.List {
		for _, name := range field.Names {
			names, kinds = append(names, name.Name), append(kinds, types.ExprString(field.Type))
		}
	}
	return names, kinds
}

// plainTypes are the Go types whose JSON has a JSDoc type of one word.
var plainTypes = map[string]string{
	"string": "string", "bool": "boolean", "int": "number", "int64": "number", "float64": "number", "[]string": "string[]", "[]int": "number[]",
	"[]int64": "number[]",
}

func agree(goTypes, pageTypes []string) bool {
	if len(goTypes) != len(pageTypes) {
		return false
	}
	for i, kind := range goTypes {
		pageType := strings.TrimSuffix(pageTypes[i], " | null")
		if strings.HasPrefix(pageType, `"`) {
			pageType = "string"
		}
		if plain, ok := plainTypes[kind]; ok && plain != pageType {
			return false
		}
	}
	return true
}

// exportedFunctions gives the JSDoc types of each function's parameters. tsc sees to it that none is left out.
func exportedFunctions(t testing.TB, folders []string) map[string][]string {
	t.Helper()
	function := regexp.MustCompile(`(?m)(/\*\*(?:[^*]|\*[^/])*\*/\s*)?^export (?:async )?function (\w+)`)
	parameter := regexp.MustCompile(`@param \{(.*?)\} \[?\w+(\.)?`)
	var files []string
	for _, folder := range folders {
		found, _ := filepath.Glob(filepath.Join(folder, "*.js")) // the pattern is well formed
		files = append(files, found...)
	}
	functions := map[string][]string{}
	for _, name := range files {
		text, err := os.ReadFile(filepath.Clean(name))
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range function.FindAllStringSubmatch(string(text), -1) {
			functions[found[2]] = nil
			for _, p := range parameter.FindAllStringSubmatch(found[1], -1) {
				if isProperty := p[2] != ""; !isProperty {
					functions[found[2]] = append(functions[found[2]], p[1])
				}
			}
		}
	}
	return functions
}
