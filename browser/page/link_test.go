package page_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/readback-mcp/readback/browser/page"
)

func source(a, b string) (string, error) {
	return page.NewScript("test", fstest.MapFS{"a.js": {Data: []byte(a)}, "b.js": {Data: []byte(b)}}).Source()
}

func TestWhatCannotBeLinkedIsNamed(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{`import { two } from "./b.js";`, "function two() {}", "a.js imports two, which ./b.js does not export"},
		{`import { squash } from "../browser/page/role.js";`, "", "a.js imports squash, which ../browser/page/role.js does not export"},
		{`import { squash } from "../browser/page/dom.js";`, "export const squash = 1;", "b.js exports that name too"},
		{"export const one = 1;", "export function one() {}", "a.js and b.js both export one"},
		{"export let count = 0;", "", "a.js: export a function, class or constant"},
		{"export default 1;", "", "a.js: export a function, class or constant"},
		{`import { two as second } from "./b.js";`, "export const two = 2;", "a.js: write import {"},
		{`import * as b from "./b.js";`, "", "a.js: write import {"},
	} {
		if _, err := source(c.a, c.b); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s beside %s: got %v, want %q", c.a, c.b, err, c.want)
		}
	}
}

func FuzzLink(f *testing.F) {
	f.Add("import {\r\n  two,\r\n} from \"./b.js\";\r\n/** One. */\r\nexport function one() {}", "export const two = 2;")
	f.Fuzz(func(t *testing.T, a, b string) {
		if got, err := source(a, b); (got == "") == (err == nil) {
			t.Errorf("got %q and %v", got, err)
		}
	})
}
