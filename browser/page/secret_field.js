// Which fields hold a secret: by what the field is called, by what it holds, and by the fields around it.
// The words are those of extract/value, which judges names in the same way outside a page.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} SecretControl */
/** @typedef {keyof typeof secretWords} SecretRule */

/** A field stays secret when a "show password" button changes its type. @type {WeakSet<Element>} */
const secretMarked = new WeakSet();

const secretCache = {
  /** @type {Map<string, boolean>} */
  said: new Map(),
  /** The text inputs of each root in order, as of one call. @type {Map<Node, {list: HTMLInputElement[], at: Map<Element, number>}>} */
  inputs: new Map(),
  call: -1,
};

/**
 * Whether the element holds a password, a card's number or security code, a one-time code, or a key.
 * @param {Element} el
 * @returns {boolean}
 */
function isSecretField(el) {
  if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement)) return false;
  if (el.type === "password") secretMarked.add(el);
  if (secretMarked.has(el)) return true;
  if (!secretTakesText(el)) return false;
  if (/\b(cc-number|cc-csc|one-time-code|(current|new)-password)\b/i.test(el.getAttribute("autocomplete") ?? "")) return true;
  if (secretIsCardNumber(el.value) || secretIsNamed(el)) return true;
  if (el instanceof HTMLInputElement && [secretIsBox, secretIsCardCode, secretIsAskedCode].some((rule) => rule(el))) return true;
  return !["", "none"].includes(getComputedStyle(el).getPropertyValue("-webkit-text-security"));
}

/** @param {SecretControl} el */
function secretTakesText(el) {
  return ["text", "tel", "number", "textarea"].includes(el.type);
}

/**
 * Text as the patterns want it: folded words, each between spaces.
 * @param {string} text
 */
function secretSpaced(text) {
  /** @type {Record<string, string>} */
  const plain = { ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ł: "l", ı: "i", ς: "σ", "'": "", "’": "", "(": " and " };
  const folded = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").normalize("NFKD").toLowerCase()
    .replace(/[\u0300-\u036f]|[\u064b-\u0655]|[\u05b0-\u05bd]|\u00ad/g, "").replace(/[ßæœøđłıς'’(]/g, (c) => plain[c]).normalize("NFC");
  const words = folded.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{Nd}+/gu, " $& ").match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
  return ` ${words.join(" ")} `;
}

/**
 * Whether a name matches a rule. A sentence is no name.
 * @param {string} name
 * @param {SecretRule} rule
 */
function secretSays(name, rule) {
  if (!name || name.length > 300) return false;
  const key = `${rule} ${name}`;
  let said = secretCache.said.get(key);
  if (said === undefined) {
    const spaced = secretSpaced(name);
    said = spaced.split(" ").length - 2 <= secretMaxName && secretWords[rule].test(spaced) && secretWords[rule].test(spaced.replace(secretWords.mention, " "));
    if (secretCache.said.size > 5000) secretCache.said.clear();
    secretCache.said.set(key, said);
  }
  return said;
}

/**
 * Whether text has a payment card's prefix, length and check digit.
 * @param {string} text
 */
function secretIsCardNumber(text) {
  const digits = text.length > 30 ? "" : text.replace(/[ -]/g, "");
  if (!secretCardDigits.test(digits)) return false;
  const sum = [...digits].reverse().reduce((total, digit, i) => {
    const n = Number(digit) * (i % 2 ? 2 : 1);
    return total + (n > 9 ? n - 9 : n);
  }, 0);
  return sum % 10 === 0;
}

/**
 * What a person reads as the field's name, and then what the page's code calls it.
 * @param {SecretControl} el
 */
function secretCaptions(el) {
  const labels = [...nameLabels(el), ...nameReferences(el, "aria-labelledby")].flatMap(secretLabelTexts);
  const own = [el.getAttribute("aria-label") ?? "", ...labels].filter(Boolean);
  return [...(own.length ? own : [secretTextBefore(el)]), el.placeholder, el.title, el.name, el.id].filter(Boolean);
}

/**
 * A label's text, and its first words alone: help that follows them can make a sentence of it.
 * @param {Element} label
 */
function secretLabelTexts(label) {
  const texts = [];
  const walker = document.createTreeWalker(label, NodeFilter.SHOW_TEXT);
  while (texts.length < 20 && walker.nextNode()) {
    const text = squash(walker.currentNode.nodeValue ?? "");
    if (text && !walker.currentNode.parentElement?.closest("textarea,select,style,script")) texts.push(text);
  }
  const whole = texts.join(" ");
  return whole.length > 40 ? [texts[0], whole] : [whole];
}

/**
 * The nearest text before a node, unless another control stands between.
 * @param {Node} start
 */
function secretTextBefore(start) {
  const controls = "input:not([type=hidden]),select,textarea,button,a[href]";
  /** @type {Node | null} */
  let node = start;
  for (let steps = 0; node && steps < 12; steps++) {
    if (!node.previousSibling) {
      node = parentOf(node);
      continue;
    }
    node = node.previousSibling;
    if (node instanceof Element && node.matches("style,script")) continue;
    if (node instanceof Element && (node.matches(`${controls},h1,h2,h3`) || node.querySelector("input:not([type=hidden]),select,textarea"))) return "";
    const text = node instanceof Comment ? "" : squash((node.textContent ?? "").slice(0, 2000));
    if (text) return text;
  }
  return "";
}

/**
 * The name of the group that a field stands in.
 * @param {Element} el
 */
function secretGroupCaption(el) {
  const group = closestOf(el, "fieldset,[role=group]");
  if (!group) return "";
  const naming = nameReferences(group, "aria-labelledby")[0] ?? group.querySelector("legend");
  return group.getAttribute("aria-label") ?? squash(naming?.textContent ?? "");
}

/** @param {SecretControl} el */
function secretIsNamed(el) {
  const captions = secretCaptions(el);
  // Prose is written into a text area, under a question that may well speak of a password.
  const names = el instanceof HTMLTextAreaElement ? captions.filter((text) => text.split(" ").length <= 4) : captions;
  // A label that plainly asks for something else outweighs an id, or a message that is tied to the field.
  if (secretSays(names[0] ?? "", "ordinary")) return false;
  const naming = names.filter((text) => secretSays(text, "secret"));
  if (naming.length) return !secretIsPostalPin(el, naming);
  // "Number" under "Credit card".
  return names.some((text) => secretSays(text, "vague") && secretSays(`${secretGroupCaption(el)} ${text}`, "secret"));
}

/**
 * In an Indian address, the PIN code is the postal code.
 * @param {SecretControl} el
 * @param {string[]} names those that speak of a secret
 */
function secretIsPostalPin(el, names) {
  if (!names.every((text) => / pin ?code | (zip|postal) /.test(secretSpaced(text)))) return false;
  return /postal-code/i.test(el.autocomplete) || secretAround(el, 3).some((other) => secretCalled(other, "address"));
}

/**
 * @param {SecretControl} el
 * @param {SecretRule} rule
 */
function secretCalled(el, rule) {
  return [...secretCaptions(el), el.getAttribute("autocomplete") ?? ""].some((text) => secretSays(text, rule));
}

/**
 * The text inputs of el's form that are at most reach places from it, in order and with el among them.
 * @param {SecretControl} el
 * @param {number} reach
 */
function secretAround(el, reach) {
  if (secretCache.call !== runtimeState.calls) Object.assign(secretCache, { call: runtimeState.calls, inputs: new Map() });
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  let inputs = secretCache.inputs.get(root);
  if (!inputs?.at.has(el)) {
    const list = [...root.querySelectorAll("input")].filter((input) => secretTakesText(input) || input.type === "password");
    secretCache.inputs.set(root, inputs = { list, at: new Map(list.map((input, i) => [input, i])) });
  }
  const at = inputs.at.get(el);
  return at === undefined ? [] : inputs.list.slice(Math.max(at - reach, 0), at + reach + 1).filter((other) => other.form === el.form);
}

/**
 * How many characters a field has room for, or else holds.
 * @param {HTMLInputElement} el
 */
function secretRoom(el) {
  return el.maxLength > 0 ? el.maxLength : Number(el.getAttribute("size")) || el.value.length;
}

/**
 * Whether el is one of a row of small boxes that share a secret between them.
 * @param {HTMLInputElement} el
 */
function secretIsBox(el) {
  const small = (/** @type {HTMLInputElement} */ box) => secretRoom(box) <= 6;
  if (!small(el)) return false;
  const near = secretAround(el, 8);
  let [from, to] = [near.indexOf(el), near.indexOf(el) + 1];
  const continues = (/** @type {number} */ i) => i > 0 && i < near.length && [near[i - 1], near[i]].every(small) && secretContinues(near[i - 1], near[i]);
  while (continues(from)) from--;
  while (continues(to)) to++;
  const row = near.slice(from, to);
  if (row.length < 2) return false;
  if (secretCalled(row[0], "plain")) return false;
  const captions = [...secretCaptions(row[0]), secretTextBefore(row[0]), secretGroupCaption(row[0])];
  if (captions.some((text) => secretSays(text, "secret")) || secretIsCardNumber(row.map((box) => box.value).join(""))) return true;
  // Whatever the language: a box for each character of a code, or the groups of a card's digits.
  return /^(1{4,8}|4444\d?|46[45])$/.test(row.map((box) => Math.max(box.maxLength, 0)).join(""));
}

/**
 * Whether a box goes on where another ends: no words stand between them.
 * @param {HTMLInputElement} before
 * @param {HTMLInputElement} box
 */
function secretContinues(before, box) {
  let shared = box.parentElement;
  for (let up = 0; up < 2 && !shared?.contains(before); up++) shared = shared?.parentElement ?? null;
  if (!shared?.contains(before)) return false;
  const between = new Range();
  between.setStartAfter(before);
  between.setEndBefore(box);
  // The boxes may be labelled "Digit 2", "Digit 3".
  const words = (/** @type {string} */ text) => text.replace(/\P{L}/gu, "");
  const text = words(between.toString());
  return !text || (/\d/.test(between.toString()) && nameLabels(before).some((label) => words(label.textContent ?? "") === text));
}

/**
 * Whatever it is called, a field for three or four digits beside a card's number is its security code, unless it is for a date or the like.
 * @param {HTMLInputElement} el
 */
function secretIsCardCode(el) {
  const sized = [3, 4].includes(el.maxLength);
  if (!sized && !/^\d{3}$/.test(el.value) && !secretCalled(el, "vague")) return false;
  if (secretCalled(el, "plain") || secretCalled(el, "address") || secretCalled(el, "ordinary")) return false;
  const isCard = (/** @type {HTMLInputElement} */ other) => secretIsCardNumber(other.value) || secretCalled(other, "card");
  // The name and the expiry date may come between the two.
  const near = secretAround(el, 4);
  return near.slice(0, near.indexOf(el)).some(isCard);
}

/**
 * A field that is just called "Code", and stands almost alone under words about a code that was sent.
 * @param {HTMLInputElement} el
 */
function secretIsAskedCode(el) {
  if (!secretCalled(el, "vague") || secretCalled(el, "plain") || secretAround(el, 3).length > 2) return false;
  let scope = parentOf(el.form ?? el);
  for (let up = 0; scope && up < 4; up++, scope = parentOf(scope)) {
    const text = scope instanceof HTMLElement ? scope.innerText : "";
    if (text.length > 600) return false;
    if (secretWords.challenge.test(secretSpaced(text))) return true;
  }
  return false;
}

/** What the secret fields of this document hold, with the fields' names. */
function secretValues() {
  const fields = /** @type {SecretControl[]} */ (queryAll("input,textarea"));
  return nameBatch(() => fields.filter((el) => el.value && isSecretField(el))).map((el) => ({ name: el.name, value: el.value.toWellFormed() }));
}
