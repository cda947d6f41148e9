import EditorJS from "@editorjs/editorjs";
import { registerRichText } from "@lexical/rich-text";
import { Editor as TipTap } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import { ContentState, Editor as DraftEditor, EditorState } from "draft-js";
import "draft-js/dist/Draft.css";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { createEditor as createSlate, Node } from "slate";
import { Editable, Slate, withReact } from "slate-react";
import { plainForm } from "../site.js";

const $ = (id) => document.getElementById(id);
const box = (id, label) => `<div><label>${label}</label><div id=${id} style="border:1px solid"></div></div>`;
const held = {};
plainForm(
  box("prose", "ProseMirror") + box("marks", "Marks") + box("lexical", "Lexical") + box("draft", "Draft") + box("slate", "Slate") + box("blocks", "Blocks") + box("fresh", "Fresh blocks"),
  () => Object.fromEntries(Object.entries(held).map(([id, read]) => [id, read()])),
);

for (const id of ["prose", "marks"]) {
  const editor = new TipTap({ element: $(id), extensions: [StarterKit], content: "<h2>Old</h2><ul><li>one<li>two</ul>" });
  held[id] = () => editor.getText({ blockSeparator: "\n" }).trimEnd();
}

const lexical = createEditor({ onError: reportError });
$("lexical").contentEditable = "true";
lexical.setRootElement($("lexical"));
registerRichText(lexical);
lexical.update(() => $getRoot().append(...["old", "text"].map((text) => $createParagraphNode().append($createTextNode(text)))));
held.lexical = () => lexical.read(() => $getRoot().getChildren().map((node) => node.getTextContent()).join("\n"));

function Draft() {
  const [state, setState] = useState(() => EditorState.createWithContent(ContentState.createFromText("old\ntext")));
  held.draft = () => state.getCurrentContent().getPlainText();
  return <DraftEditor editorState={state} onChange={setState} placeholder="Write" />;
}
createRoot($("draft")).render(<Draft />);

const slate = withReact(createSlate());
held.slate = () => slate.children.map(Node.string).join("\n");
createRoot($("slate")).render(
  <Slate editor={slate} initialValue={["old", "text"].map((text) => ({ children: [{ text }] }))}>
    <Editable placeholder="Write" />
  </Slate>,
);

for (const [id, texts] of [["blocks", ["old", "text", "here"]], ["fresh", []]]) {
  let saved = "";
  const save = async () => (saved = (await editor.save()).blocks.map((block) => block.data.text).join("\n"));
  const editor = new EditorJS({ holder: id, minHeight: 0, data: { blocks: texts.map((text) => ({ type: "paragraph", data: { text } })) }, onChange: save });
  held[id] = () => saved;
}
