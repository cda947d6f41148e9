// ARIA roles of elements, after WAI-ARIA 1.2 and HTML-AAM.

/** @param {string} list words separated by white space */
function roleSet(list) {
  return new Set(list.split(/\s+/));
}

const roleWidgets = roleSet(`button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio
  searchbox slider spinbutton switch tab textbox treeitem`);

const roleOthers = roleSet(`alert alertdialog application article banner blockquote caption cell code columnheader
  complementary contentinfo definition deletion dialog document emphasis feed figure form generic grid gridcell group
  heading img insertion list listitem log main mark marquee math menu menubar meter navigation none note paragraph
  progressbar radiogroup region row rowgroup rowheader scrollbar search separator status strong subscript superscript
  table tablist tabpanel term time timer toolbar tooltip tree treegrid`);

/** @type {Map<string, string>} */
const roleSynonyms = new Map(Object.entries({
  presentation: "none", image: "img", directory: "list", "graphics-symbol": "img",
  "doc-backlink": "link", "doc-biblioref": "link", "doc-glossref": "link", "doc-noteref": "link",
}));

/** Elements whose role does not depend on attributes or context. @type {Map<string, string>} */
const roleByTag = new Map(Object.entries({
  address: "group", article: "article", blockquote: "blockquote", button: "button", caption: "caption", code: "code",
  datalist: "listbox", dd: "definition", del: "deletion", details: "group", dfn: "term", dialog: "dialog", dt: "term",
  em: "emphasis", fieldset: "group", figure: "figure", form: "form", h1: "heading", h2: "heading", h3: "heading",
  h4: "heading", h5: "heading", h6: "heading", hgroup: "group", hr: "separator", html: "document", ins: "insertion",
  main: "main", mark: "mark", math: "math", menu: "list", meter: "meter", nav: "navigation", ol: "list",
  optgroup: "group", option: "option", output: "status", p: "paragraph", progress: "progressbar", s: "deletion",
  search: "search", strong: "strong", sub: "subscript", sup: "superscript", svg: "img", table: "table",
  textarea: "textbox", time: "time", ul: "list",
}));

/** Input types that are not text boxes. @type {Map<string, string>} */
const roleByInputType = new Map(Object.entries({
  button: "button", checkbox: "checkbox", color: "button", file: "button", hidden: "none", image: "button",
  number: "spinbutton", radio: "radio", range: "slider", reset: "button", search: "searchbox", submit: "button",
}));

/**
 * The element's ARIA role: "generic" when it has none, "none" when it is presentational. Inputs to which ARIA gives
 * no role get the nearest one, "textbox" or "button".
 * @param {Element} el
 * @returns {string}
 */
export function roleOf(el) {
  const given = roleGiven(el);
  // An element that takes focus or has a name cannot be presentational.
  if (given && !(given === "none" && roleIsExposed(el))) return given;
  return roleNative(el);
}

/**
 * Whether one acts on elements with this role.
 * @param {string} role
 */
export function roleIsWidget(role) {
  return roleWidgets.has(role);
}

/**
 * The first known role in the role attribute, or "".
 * @param {Element} el
 */
function roleGiven(el) {
  const attribute = el.getAttribute("role");
  if (!attribute) return "";
  for (const word of attribute.toLowerCase().split(/\s+/)) {
    const role = roleSynonyms.get(word) ?? word;
    if (role === "region" && !roleHasLabel(el)) continue;
    if (roleWidgets.has(role) || roleOthers.has(role)) return role;
  }
  return "";
}

/** @param {Element} el */
function roleHasLabel(el) {
  return ["aria-label", "aria-labelledby", "title"].some((name) => el.getAttribute(name)?.trim());
}

/** @param {Element} el */
function roleIsExposed(el) {
  return el.matches("a[href],button:enabled,input:enabled,select:enabled,textarea:enabled,[tabindex],"
    + "[aria-label],[aria-labelledby],[aria-describedby],[aria-live]");
}

/**
 * @param {Element} el
 * @returns {string}
 */
function roleNative(el) {
  const tag = el.localName;
  switch (tag) {
    case "a":
    case "area":
      return el.hasAttribute("href") || el.hasAttribute("xlink:href") ? "link" : "generic";
    case "input":
      return el instanceof HTMLInputElement ? roleOfInput(el) : "generic";
    case "select":
      return el instanceof HTMLSelectElement && (el.multiple || el.size > 1) ? "listbox" : "combobox";
    case "img":
      return el.getAttribute("alt") === "" && !roleHasLabel(el) && !roleIsExposed(el) ? "none" : "img";
    case "summary":
      return el.parentElement?.localName === "details" ? "button" : "generic";
    case "section":
      return roleHasLabel(el) ? "region" : "generic";
    case "aside":
      return roleHasLabel(el) || !el.parentElement?.closest("article,aside,nav,section") ? "complementary" : "generic";
    case "header":
    case "footer":
      if (el.parentElement?.closest("article,aside,main,nav,section,[role=article],[role=main],[role=region],"
        + "[role=complementary],[role=navigation]")) return "generic";
      return tag === "header" ? "banner" : "contentinfo";
    case "li":
      return el.parentElement && roleGiven(el.parentElement) === "none" ? "none" : "listitem";
    case "thead":
    case "tbody":
    case "tfoot":
    case "tr":
    case "td":
    case "th":
      return roleInTable(el);
  }
  const role = roleByTag.get(tag);
  if (role) return role;
  const editor = el instanceof HTMLElement && el.hasAttribute("contenteditable") && el.isContentEditable;
  return editor && !el.parentElement?.isContentEditable ? "textbox" : "generic";
}

/** @param {HTMLInputElement} el */
function roleOfInput(el) {
  const role = roleByInputType.get(el.type) ?? "textbox";
  const suggests = el.list && ["text", "search", "email", "tel", "url", "number"].includes(el.type);
  return suggests ? "combobox" : role;
}

/** @param {Element} el a part of a table */
function roleInTable(el) {
  const table = el.closest("table");
  const tableRole = table ? roleGiven(table) : "";
  if (tableRole === "none") return "none";
  if (el.localName === "tr") return "row";
  if (el.localName === "td") return tableRole === "grid" || tableRole === "treegrid" ? "gridcell" : "cell";
  if (el.localName !== "th") return "rowgroup";
  const scope = el.getAttribute("scope")?.toLowerCase() ?? "";
  if (scope.startsWith("row")) return "rowheader";
  if (scope.startsWith("col") || el.parentElement?.parentElement?.localName === "thead") return "columnheader";
  const besideData = [el.previousElementSibling, el.nextElementSibling, el.parentElement?.lastElementChild]
    .some((cell) => cell?.localName === "td" && cell.hasChildNodes());
  return besideData ? "rowheader" : "columnheader";
}
