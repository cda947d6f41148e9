// Fields that are made of several controls, and fields that belong together.

import { closestOf, containsDeep, parentOf, queryAll } from "../../browser/page/dom.js";
import { isVisible } from "../../browser/page/visible.js";
import { fieldKindOf } from "./controls.js";
import { fieldClean, fieldGroupLabel, fieldLabelElements, fieldOwnLabels } from "./labels.js";
import { fieldRecord } from "./scan.js";
import { fieldAncestors, fieldHasWords, fieldText, fieldWords } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * The smallest element that contains all of members.
 * @param {Element[]} members
 */
export function fieldCommonAncestor(members) {
  const last = members[members.length - 1];
  return [members[0], ...fieldAncestors(members[0])].find((a) => containsDeep(a, last)) ?? members[0];
}

/**
 * Makes one field of each group of radio buttons.
 * @param {FieldRecord[]} fields
 */
export function fieldJoinRadios(fields) {
  /** @type {Map<unknown, Map<string, FieldRecord>>} */
  const groups = new Map();
  const namesakes = Map.groupBy(fields.filter((field) => field.kind === "radios"), ({ el }) => el.getAttribute("name") ?? "");
  const joined = fields.filter((field) => {
    if (field.kind !== "radios") return true;
    const { el } = field;
    const given = el.getAttribute("name") ?? "";
    // A script that keeps the choice itself may give each button of a set a name of its own.
    const name = namesakes.get(given)?.length === 1 && closestOf(el, 'fieldset,[role="radiogroup"]') ? "" : given;
    const around = closestOf(el, '[role="radiogroup"]') ?? (name ? null : closestOf(el, 'fieldset,[role="group"],[role="menu"],[role="menubar"],[role="tablist"]'));
    const shared = () => fieldAncestors(el, 4).find((a) => queryAll('[role="radio"],[type="radio"]', a).length > 1);
    const scope = around ?? (name ? (closestOf(el, "form") ?? document) : shared());
    const named = groups.get(scope) ?? new Map();
    groups.set(scope, named);
    const first = named.get(name);
    if (!first) named.set(name, field);
    first?.members.push(el);
    first?.backing.push(...field.backing);
    return !first;
  });
  for (const field of joined) if (field.kind === "radios") field.anchor = fieldCommonAncestor(field.members);
  return joined;
}

/**
 * Makes one field of short boxes that stand in a row under one label.
 * @param {FieldRecord[]} fields
 */
export function fieldJoinBoxes(fields) {
  /** @type {FieldRecord[]} */
  const joined = [];
  for (const field of fields) {
    const run = joined[joined.length - 1];
    if (run && fieldIsBox(field.el) && fieldIsBox(run.el) && fieldContinues(run, field.el)) {
      run.kind = "split";
      run.members.push(field.el);
      run.anchor = fieldCommonAncestor(run.members);
    } else {
      joined.push(field);
    }
  }
  return joined;
}

/**
 * @param {Element} el
 * @returns {el is HTMLInputElement}
 */
function fieldIsBox(el) {
  if (!(el instanceof HTMLInputElement) || !/^(text|number)$/.test(fieldKindOf(el))) return false;
  return el.maxLength > 0 ? el.maxLength <= 6 : el.offsetWidth < 64 && el.offsetWidth < 1.5 * el.offsetHeight;
}

/**
 * @param {FieldRecord} run
 * @param {HTMLInputElement} box
 */
function fieldContinues(run, box) {
  const last = run.members[run.members.length - 1];
  const around = fieldCommonAncestor([last, box]);
  if (!fieldAncestors(box, 3).includes(around) || around.matches("tr,tbody,table")) return false;
  const single = box.maxLength === 1 && last.getAttribute("maxlength") === "1";
  if (!single && Math.abs(last.getBoundingClientRect().top - box.getBoundingClientRect().top) > 8) return false;
  const between = new Range();
  if (last.getRootNode() === box.getRootNode()) {
    between.setStartAfter(last);
    between.setEndBefore(box);
  }
  /** @param {HTMLElement} el */
  const called = (el) => (fieldOwnLabels(el)[0] ?? el.getAttribute("placeholder") ?? "").replace(/[^\p{L}]|\b(first|second|third|fourth|fifth|sixth|last)\b/giu, "");
  if (fieldPartOf(fieldRecord(box, "text"))) return false;
  if (single && /digit|char|code|pin|otp|ziffer|chiffre|d[ií]gito/i.test(called(box))) return true;
  if (fieldLabelElements(box).some((label) => isVisible(label) && !containsDeep(label, last) && /\p{L}/u.test(fieldText(label)))) return false;
  return called(box) ? called(box) === called(last) : !/\p{L}/u.test(between.toString());
}

/**
 * Deals out a label such as "Postcode / Town" to the fields that stand side by side under it.
 * @param {FieldRecord[]} fields
 * @param {Set<FieldRecord>} nameless
 */
export function fieldShareLabels(fields, nameless) {
  const plain = (/** @type {FieldRecord} */ field) => /^(text|number|select|combobox)$/.test(field.kind);
  for (let start = 0, end = 1; nameless.size && start < fields.length; start = end++) {
    const first = fields[start];
    while (plain(first) && nameless.has(fields[end]) && plain(fields[end]) && parentOf(fields[end].wrapper) === parentOf(first.wrapper)) end++;
    const run = fields.slice(start, end);
    if (run.length < 2 || run.some(fieldPartOf)) continue;
    const label = nameless.has(first) ? fieldClean(fieldGroupLabel(run.map((field) => field.el), run.length)) : first.label;
    const names = label.split(/\s*[/,、・&]\s*| (?:and|und|et|y|e|en) /).map(fieldClean).filter(fieldHasWords);
    if (names.length === run.length) run.forEach((field, i) => (field.label = names[i]));
    else if (label && nameless.has(first)) fieldShareLabel(run, label);
    else if (first.label && fieldAddsToChoice(run)) fieldShareLabel(run, first.label);
  }
}

/**
 * @param {FieldRecord[]} run
 * @param {string} label
 */
function fieldShareLabel(run, label) {
  for (const field of run) Object.assign(field, { label, sharesLabel: true });
}

/**
 * Whether a run is a choice and the box for what it does not offer, which is named after it: "reason" and "reason-other".
 * @param {FieldRecord[]} run
 */
function fieldAddsToChoice([choice, box, ...more]) {
  const select = [choice.el, ...choice.backing].find((control) => control instanceof HTMLSelectElement);
  const name = box.el.getAttribute("name") ?? "";
  return !more.length && !!select?.name && name.includes(select.name) && /^[\W_]*(other|custom|text)[\W_]*$/i.test(name.replace(select.name, ""));
}

/**
 * Gives checkboxes that answer one question its label as their group.
 * @param {FieldRecord[]} fields
 */
export function fieldGroupCheckboxes(fields) {
  const boxes = fields.filter((field) => field.kind === "checkbox");
  /** @param {FieldRecord} field */
  const bond = (field) => closestOf(field.el, 'fieldset,[role="group"]');
  /** @type {(a: FieldRecord, b: FieldRecord) => boolean} */
  const together = (a, b) => {
    const [x, y] = [a, b].map((field) => field.el.getAttribute("name"));
    if (x && x === y) return true;
    return bond(a) === bond(b) && parentOf(a.wrapper) === parentOf(b.wrapper) && !(x?.endsWith("[]") || y?.endsWith("[]"));
  };
  const position = new Map(fields.map((field, i) => [field, i]));
  for (let start = 0, end = 1; start < boxes.length; start = end++) {
    while (end < boxes.length && together(boxes[end - 1], boxes[end])) end++;
    const run = boxes.slice(start, end);
    if (run.length > 1) fieldLabelGroup(run, (position.get(run[0]) ?? 0) + 1, "");
  }
}

/**
 * Finds the label of a run of fields and, if there is one, makes them a group.
 * @param {FieldRecord[]} run
 * @param {number} id
 * @param {string} fallback
 */
function fieldLabelGroup(run, id, fallback) {
  const label = fieldClean(fieldGroupLabel(run.map((field) => field.el), run.length) || fallback);
  for (const field of label ? run : []) {
    field.group = label;
    field.groupID = id;
    field.sections = [label, ...field.sections.filter((section) => section !== label)];
  }
}

const fieldPartWords = {
  day: "day dd tag tt jour jj dia día giorno gg dag dzień den день gün päivä nap zi hari ngày ημέρα يوم اليوم יום 日 일",
  month: "month mm monat mois mes mês mese maand månad måned miesiąc měsíc месяц ay kuukausi hónap luna bulan tháng місяць μήνας شهر الشهر חודש 月 월",
  year: "year yyyy yy jahr jjjj année aaaa año ano anno jaar år rok год yıl vuosi év tahun năm рік έτος سنة السنة שנה 年 년",
  hour: "hour hours hh stunde heure heures hora ora uur 時 时",
  minute: "minute minutes min minuto minuut 分",
  second: "second seconds ss sekunde seconde segundo 秒",
  period: "meridiem ampm dayperiod period",
};

/**
 * Which part of a date or time a field asks for, or "".
 * @param {FieldRecord} field
 */
export function fieldPartOf(field) {
  const { el } = field;
  if (!/^(text|number|select|combobox)$/.test(field.kind)) return "";
  const prompt = el instanceof HTMLSelectElement ? el.options[0]?.text : el.getAttribute("placeholder");
  const whole = [el.getAttribute("data-type"), el.getAttribute("aria-label")?.split(",")[0], field.label, prompt];
  const endings = [el.getAttribute("autocomplete"), el.getAttribute("name"), el.id].map((id) => fieldWords(id ?? "").match(/(day|month|year|dd|mm|yyyy)\W*$/)?.[1]);
  for (const text of [...whole, ...endings]) {
    const word = text?.toLowerCase().replace(/[^\p{L}]/gu, "");
    if (!word || word.length > 9) continue;
    for (const [part, list] of Object.entries(fieldPartWords)) if (` ${list} `.includes(` ${word} `)) return part;
  }
  if (!(el instanceof HTMLSelectElement) || el.length < 12 || el.matches("[aria-label],[aria-labelledby]")) return "";
  // Lists that stand together with no names of their own are known by what they offer.
  const last = el.options[el.length - 1].text;
  if (![el.previousElementSibling, el.nextElementSibling].some((other) => other instanceof HTMLSelectElement)) return "";
  return /^(19|20)\d\d$/.test(last) ? "year" : last === "31" ? "day" : el.length <= 13 && /^(12|\D+)$/.test(last) ? "month" : "";
}

/**
 * Groups neighbours that ask for the day, month and year of one date.
 * @param {FieldRecord[]} fields
 */
export function fieldGroupParts(fields) {
  const parts = fields.map(fieldPartOf);
  for (let start = 0, end = 1; start < fields.length; start = end++) {
    if (!parts[start]) continue;
    const [first, section] = [closestOf(fields[start].el, 'fieldset,[role="group"]'), fields[start].sections[0]];
    const joins = (/** @type {FieldRecord} */ next) => next.sections[0] === section && closestOf(next.el, 'fieldset,[role="group"]') === first;
    while (parts[end] && !parts.slice(start, end).includes(parts[end]) && joins(fields[end])) end++;
    const run = fields.slice(start, end);
    const has = parts.slice(start, end);
    if (run.length < 2 || !(has.includes("month") || has.includes("hour"))) continue;
    // "Expiry month" and "Expiry year" make "Expiry"; a lone label speaks for all.
    const isPart = (/** @type {string} */ word) => Object.values(fieldPartWords).some((list) => list.split(" ").includes(word.toLowerCase()));
    const rest = run[0].label.split(/[\s,]+/).filter((word) => !isPart(word)).join(" ");
    fieldLabelGroup(run, start + 1, rest || (has.includes("month") ? "Date" : "Time"));
    run.forEach((field, i) => {
      field.part = has[i];
      if (field.label === field.group || field.el.matches('[role="spinbutton"]:not(input)')) field.label = has[i];
      field.aliases = [has[i], ...field.aliases.filter((alias) => alias !== field.group)];
    });
  }
}
