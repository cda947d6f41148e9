package formtools_test

import (
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// codeEditor keeps its text in script, draws its first two lines, and indents what is typed.
const codeEditor = `<form><div><label>Script</label><div style="position:relative;overflow:hidden;height:40px">
	<textarea id=keys autocorrect=off style="position:absolute;opacity:0;width:1px;height:1px"></textarea><div id=view></div></div></div><button>Save</button></form>
	<script>let code = "one\ntwo\n  three", all = false;
	const put = text => { code = (all ? "" : code) + text; all = false; view.replaceChildren(...code.split("\n").slice(0, 2).map(line => Object.assign(document.createElement("pre"), {textContent: line}))) };
	keys.onkeydown = e => { if (e.key == "a" && (e.ctrlKey || e.metaKey)) { all = true; return false } if (e.key == "ArrowRight") all = false };
	keys.oninput = () => { put(keys.value.replaceAll("\n", "\n\t")); keys.value = "" };
	keys.onpaste = e => { put(e.clipboardData.getData("text/plain")); return false };
	keys.oncopy = e => { if (all && !window.mute) e.clipboardData.setData("text/plain", code); return false };
	put("")</script>`

func TestCodeEditorThroughTheTools(t *testing.T) {
	t.Parallel()
	s := tooltest.New(t)
	s.Call("navigate", tooltest.Args{"url": testkit.Serve(t, testkit.Pages(map[string]string{"/": codeEditor})).URL})
	s.Want("one\ntwo\n  three", "form_inspect", tooltest.Args{})
	s.Want("FILLED 1/1", "form_fill", tooltest.Args{"fields": labelled("Script", "if a:\n  b\n  c")})
	s.Want(`"if a:\n  b\n  c"`, "eval", tooltest.Args{"expression": "code"})
	s.Want("FILLED", "type", tooltest.Args{"target": "Script", "text": "x\n y\n  z"})
	s.Want(`"x\n y\n  z"`, "eval", tooltest.Args{"expression": "window.mute = true; code"})
	s.Want("FILLED 0/1\nUNCERTAIN", "form_fill", tooltest.Args{"fields": labelled("Script", "p\nq")})
}

func TestTypeSaysWhatStays(t *testing.T) {
	t.Parallel()
	server := testkit.Serve(t, testkit.Pages(map[string]string{"/": `<label>Amount <input onblur="value = Math.min(value, 10)"></label>
		<label>City <input id=city oninput="offers.hidden = false" onblur="offers.hidden = true"></label><ul id=offers role=listbox hidden><li role=option>Oslo</ul>
		<label>Message <textarea id=message onkeydown="if (event.key == 'Enter') { fetch('/sent', {method: 'POST', body: value}); value = ''; return false }"></textarea></label>
		<form method=post action=/sent><label>Subject <input name=s></label></form>
		<button onclick="cell.hidden = false; cell.focus()">Rename</button><input id=cell aria-label=Cell hidden onblur="hidden = true">`}))
	s := tooltest.New(t)
	s.Call("navigate", tooltest.Args{"url": server.URL})
	if reply := s.Want("MISMATCH", "type", tooltest.Args{"target": "Amount", "text": "25"}); !strings.Contains(reply.Text, `it holds "10"`) {
		t.Errorf("it does not say what stayed:\n%s", reply.Text)
	}
	s.Want("FILLED", "type", tooltest.Args{"target": "City", "text": "Os"})
	s.Want("false", "eval", tooltest.Args{"expression": "offers.hidden"})
	s.Want("FILLED", "type", tooltest.Args{"target": "Message", "text": "one\ntwo", "keys": true})
	s.Want("true", "eval", tooltest.Args{"expression": "document.activeElement == message"})
	s.Want("REFORMATTED", "type", tooltest.Args{"target": "Subject", "text": "one\ntwo", "keys": true})
	s.Call("click", tooltest.Args{"target": "Rename"})
	s.Want("FILLED", "type", tooltest.Args{"target": "Cell", "text": "new"})
	s.Want("false", "eval", tooltest.Args{"expression": "cell.hidden"})
	if writes := server.Writes(); len(writes) > 0 {
		t.Errorf("the server received %v", writes)
	}
}
