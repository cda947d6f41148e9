import * as monaco from "monaco-editor";
import { listing, plainForm } from "../site.js";

const box = (id, label) => `<div><label>${label}</label><div id=${id} style="height:120px;border:1px solid"></div></div>`;
const editors = {};
plainForm(box("context", "Script") + box("area", "Module") + box("long", "Listing") + box("empty", "Scratch") + box("locked", "Locked") + box("cut", "Cut"), () =>
  Object.fromEntries(Object.entries(editors).map(([id, editor]) => [id, editor.getValue()])),
);
const create = (id, options) => (editors[id] = monaco.editor.create(document.getElementById(id), { language: "python", value: "old = 1\n", ...options }));
create("context", { editContext: true });
create("area", { editContext: false, value: "" });
create("long", { value: listing.toUpperCase(), wordWrap: "on" });
create("empty");
create("locked", { readOnly: true });
// This one loses a line that is out of view.
const cut = create("cut");
cut.onDidBlurEditorText(() => cut.getModel().applyEdits([{ range: new monaco.Range(150, 1, 151, 1), text: "" }]));
