import { python } from "@codemirror/lang-python";
import ace from "ace-builds/src-noconflict/ace.js";
import "ace-builds/src-noconflict/mode-python.js";
import { basicSetup, EditorView } from "codemirror";
import CodeMirror from "codemirror5";
import "codemirror5/addon/edit/closebrackets.js";
import "codemirror5/lib/codemirror.css";
import "codemirror5/mode/python/python.js";
import { listing, plainForm } from "../site.js";

const $ = (id) => document.getElementById(id);
const area = (id, label) => `<div><label for=${id}>${label}</label><textarea id=${id} name=${id}>old = 1</textarea></div>`;
const box = (id, label) => `<div><label>${label}</label><div id=${id} style="height:120px;border:1px solid"></div></div>`;
const held = {};
plainForm(
  area("five", "Five") + area("fivelong", "Five long") + area("editable", "Five editable") + box("six", "Six") + box("sixlong", "Six long") + box("bare", "Six bare") +
    box("ace", "Ace") + box("acelong", "Ace long") + box("aceempty", "Ace scratch"),
  () => Object.fromEntries(Object.entries(held).map(([id, read]) => [id, read()])),
);
for (const [id, inputStyle] of [["five", "textarea"], ["fivelong", "textarea"], ["editable", "contenteditable"]]) {
  const editor = CodeMirror.fromTextArea($(id), { mode: "python", lineNumbers: true, autoCloseBrackets: true, inputStyle });
  editor.setSize(null, 120);
  held[id] = () => editor.getValue();
}
for (const [id, setup] of [["six", basicSetup], ["sixlong", basicSetup], ["bare", []]]) {
  const view = new EditorView({ parent: $(id), doc: listing.toUpperCase(), extensions: [setup, python(), EditorView.theme({ "&": { height: "120px" } })] });
  held[id] = () => view.state.doc.toString();
}
for (const id of ["ace", "acelong", "aceempty"]) {
  const editor = ace.edit(id, { mode: "ace/mode/python", value: "old = 1", useWorker: false });
  held[id] = () => editor.getValue();
}
