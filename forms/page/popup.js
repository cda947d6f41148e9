// The list of options that a combobox opens.

const widgetListSelector = '[role="listbox"],[role="menu"],[role="tree"],ul,ol,[class*="dropdown" i],[class*="suggest" i],[class*="autocomplete" i],[class*="options" i]';

const widgetState = {
  /**
   * The lists that were showing before the widget was touched.
   * @type {Set<Element>}
   */
  before: new Set(),
  /** @type {Element[]} */
  items: [],
  /**
   * What lay over the page's corner then, such as a dialog's backdrop.
   * @type {Element | null}
   */
  corner: null,
};

/**
 * Begins work on a widget, and says where a click would open it without
 * removing or clearing a value.
 * @param {string} id
 */
function widgetBegin(id) {
  const field = fieldBegin(id);
  widgetState.before = new Set(queryAll(widgetListSelector).filter(isVisible));
  widgetState.corner = elementAt(1, 1);
  calendarState.before = calendarGrids();
  const input = fieldInput(field);
  const face = field.face && isVisible(field.face) ? field.face : field.el;
  if (isDisabled(field.el)) return { reason: "disabled" };
  face.scrollIntoView({ block: "center", behavior: "instant" });
  const box = face.getBoundingClientRect();
  const chips = fieldTokens(field).flatMap((token) => fieldRemover(token.el, face, input ?? field.el) ?? []);
  for (const [x, y] of [[0.5, 0.5], [0.7, 0.5], [0.3, 0.5], [0.7, 0.85], [0.1, 0.5], [0.85, 0.85], [0.02, 0.5]]) {
    const hit = elementAt(box.left + box.width * x, box.top + box.height * y);
    if (!hit || !containsDeep(face, hit)) continue;
    const button = closestOf(hit, 'button,a,svg,[role="button"]');
    const onChip = chips.some((remover) => containsDeep(parentOf(remover) ?? remover, hit));
    if (!onChip && (!button || containsDeep(button, field.el))) return { ref: refOf(face), at: { x, y }, text: input?.value ?? "" };
  }
  return { ref: refOf(face), text: input?.value ?? "" };
}

/**
 * @param {FieldRecord} field
 * @returns {Element | null}
 */
function widgetPopup(field) {
  if (field.kind === "listbox") return field.el;
  const owners = [field.el, fieldInput(field)].filter((el) => !!el);
  for (const list of owners.flatMap((el) => [...fieldReferenced(el, "aria-controls"), ...fieldReferenced(el, "aria-owns")])) {
    if (widgetShows(list)) return list;
    // A virtual list may keep its roles on an invisible copy beside the real one.
    const parent = parentOf(list);
    if (isRendered(list) && list.childElementCount && parent && isVisible(parent) && !formState.counts.has(parent)) return parent;
  }
  const fresh = queryAll(widgetListSelector).filter((list) => !widgetState.before.has(list) && !formState.counts.has(list) && isVisible(list));
  const near = fresh.filter((list) => !fieldLooksLikeError(list) && (containsDeep(field.wrapper, list) || [list, ...fieldAncestors(list, 3)].some(fieldFloats) || parentOf(list) === parentOf(field.wrapper)));
  const own = widgetExpanded(field) ? queryAll('[role="listbox"]', field.wrapper).filter((list) => !containsDeep(list, field.el)).findLast(isVisible) : null;
  return fresh.find((list) => list.matches('[role="listbox"],[role="menu"],[role="tree"]')) ?? near.findLast((list) => list.matches("ul,ol")) ?? near[0] ?? own ?? null;
}

/**
 * Whether a list can be seen. One without a box of its own goes by its content.
 * @param {Element} list
 */
function widgetShows(list) {
  let shows = isVisible(list);
  if (shows || getComputedStyle(list).display !== "contents") return shows;
  walkElements(list, (el) => !(shows ||= isVisible(el)));
  return shows;
}

/**
 * The options in a list, by role or else by structure.
 * @param {Element} list
 */
function widgetItems(list) {
  /** @type {Element[]} */
  const all = [];
  walkElements(list, (el) => {
    if (el.localName === "svg" || (el !== list && el.matches('[role="listbox"]') && !widgetShows(el))) return false;
    if (el !== list) all.push(el);
    return el === list || el.getAttribute("role") !== "option";
  });
  for (const selector of ['[role="option"],[role^="menuitem"],[role="treeitem"]', "[aria-selected]", "li:not(:has(li))"]) {
    const items = all.filter((el) => el.matches(selector));
    if (items.length) return items.filter(isRendered);
  }
  const rows = (/** @type {Element} */ el) => [...el.children].filter((child) => child.textContent?.trim() && isRendered(child));
  const widest = [list, ...all].reduce((best, el) => (rows(el).length > rows(best).length ? el : best));
  return rows(widest);
}

/** @param {Element} item */
function widgetIsSelected(item) {
  return item.matches('[aria-selected="true"],[aria-checked="true"]');
}

/** @param {Element} item */
function widgetDescribe(item) {
  const text = fieldText(item, (el) => el.getAttribute("aria-hidden") === "true") || squash(item.getAttribute("aria-label") ?? item.textContent);
  const lines = item.childElementCount ? fieldPieces(item, (el) => el.getAttribute("aria-hidden") === "true").filter((piece) => fieldHasWords(piece.text)) : [];
  // A description is set apart in a block or in another style; a highlighted match is not a title.
  const [first, second] = lines.map((piece) => getComputedStyle(piece.el));
  const apart = second && (first.fontSize !== second.fontSize || (first.color !== second.color && first.fontWeight === second.fontWeight && text.includes(`${lines[0].text} `)));
  const rows = item.childElementCount ? visibleLines(item).filter(fieldHasWords) : [];
  return {
    text,
    title: rows.length > 1 ? rows[0] : apart ? lines[0].text : "",
    value: item.getAttribute("data-value") ?? item.getAttribute("value") ?? "",
    disabled: item.matches('[aria-disabled="true"],[data-disabled=""],[disabled],.disabled,[class*="option-disabled"]'),
  };
}

/**
 * The input that filters the list: the widget's own, or one in its popup.
 * @param {FieldRecord} field
 * @param {Element | null} list
 */
function widgetSearchBox(field, list) {
  const known = new Set([...formState.fields.values()].map((other) => other.el));
  const panel = list ? [list, ...fieldAncestors(list, 4)].filter((a) => !formState.counts.has(a) && !a.matches("body,html")) : [];
  const boxes = [...panel.flatMap((a) => queryAll("input", a)).filter((el) => !known.has(/** @type {HTMLElement} */ (el)) && isVisible(el)), fieldInput(field)];
  return boxes.filter(fieldIsTextControl).find((box) => !box.readOnly && !box.disabled && box.inputMode !== "none" && box.getAttribute("aria-readonly") !== "true") ?? null;
}

/**
 * What a widget offers now.
 * @param {string} id
 */
function widgetView(id) {
  const field = fieldBegin(id);
  const list = widgetPopup(field);
  widgetState.items = list ? widgetItems(list) : [];
  const options = widgetState.items.map(widgetDescribe);
  if (options.length === 1 && /^(no (options?|results?|match|data|items?|choices)|nothing|keine? |aucun|sin resultados|暂?无)/i.test(options[0].text)) options[0].disabled = true;
  const around = [list, field.wrapper].filter((el) => !!el);
  const spinning = around.some((el) => el.matches('[aria-busy="true"]') || queryAll('[aria-busy="true"],[role="progressbar"]:not([aria-hidden="true"])', el).some(isVisible));
  const notice = list && options.length <= 1 ? squash(list.textContent) : "";
  const multiple = !!list && (list.matches('[aria-multiselectable="true"]') || !!list.querySelector('[aria-multiselectable="true"]'));
  // Some lists use aria-selected for the option that is merely highlighted.
  const marked = widgetState.items.some((item) => item.hasAttribute("aria-checked")) ? "aria-checked" : "aria-selected";
  const trusted = multiple && !field.backing.some((c) => c instanceof HTMLSelectElement);
  return {
    options,
    multiple,
    selected: options.filter((_, i) => trusted && widgetState.items[i].getAttribute(marked) === "true").map((option) => option.text),
    open: !!list,
    expanded: widgetExpanded(field) === true,
    busy: spinning || /^(loading|searching|lädt|laden|chargement|cargando|buscando|加载中|読み込み中)/i.test(notice),
    searchable: !!widgetSearchBox(field, list),
    calendar: !!calendarGrid(field),
  };
}

/**
 * What the widget says of its list: open, closed, or null for nothing.
 * @param {FieldRecord} field
 */
function widgetExpanded(field) {
  const states = [field.el, fieldInput(field)].map((el) => el?.getAttribute("aria-expanded"));
  return states.includes("true") || (states.includes("false") ? false : null);
}

/**
 * Focuses the input that filters the list, and selects its text.
 * @param {string} id
 */
function widgetFocusSearch(id) {
  const field = fieldBegin(id);
  const box = widgetSearchBox(field, widgetPopup(field));
  if (!box) return { reason: "read-only" };
  fieldTyping.targets?.push(box);
  return fieldSelect(box);
}

/**
 * The ref of an option in the last view, if it still reads the same.
 * @param {number} index
 * @param {string} text
 */
async function widgetOption(index, text) {
  const item = widgetState.items[index];
  const stands = () => item?.isConnected && widgetDescribe(item).text === text;
  if (!stands()) return "";
  const scroller = widgetScroller(item);
  if (scroller) {
    const [inner, outer] = [item.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      scroller.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
      await nextFrame().then(nextFrame);
    }
  }
  return stands() ? refOf(item) : "";
}

/** @param {Element} item */
function widgetScroller(item) {
  return fieldAncestors(item, 6).find((a) => !formState.counts.has(a) || a.matches('[role="listbox"]') ? a.scrollHeight > a.clientHeight + 4 && getComputedStyle(a).overflowY !== "visible" : false);
}

/**
 * Scrolls a list on, past the options that it has drawn, or back to its top.
 * @param {boolean} rewind
 * @returns {Promise<boolean>} whether it moved
 */
async function widgetScroll(rewind) {
  const last = widgetState.items.at(-1);
  const scroller = last?.isConnected && widgetScroller(last);
  if (!scroller) return false;
  const from = scroller.scrollTop;
  const drawn = last.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  scroller.scrollTo({ top: rewind ? 0 : from + Math.max(drawn, scroller.clientHeight * 0.8), behavior: "instant" });
  if (scroller.scrollTop === from) return false;
  // Waiting a frame for each screenful would make a long list take minutes.
  const observer = { watch: /** @type {MutationObserver | null} */ (null) };
  const redrawn = new Promise((resolve) => {
    observer.watch = new MutationObserver(() => setTimeout(resolve));
    observer.watch.observe(scroller, { childList: true, subtree: true, characterData: true });
  });
  scroller.dispatchEvent(new Event("scroll"));
  await Promise.race([redrawn, nextFrame().then(nextFrame)]);
  observer.watch?.disconnect();
  return true;
}

/**
 * The ref of the button that removes a chip, or "".
 * @param {string} id
 * @param {string} text
 */
function widgetRemover(id, text) {
  const field = fieldBegin(id);
  const token = fieldTokens(field).find((piece) => piece.text === text);
  const button = token && fieldRemover(token.el, field.wrapper, fieldInput(field) ?? field.el);
  return button && button.getClientRects().length ? refOf(button) : "";
}

/**
 * Closes a widget's popup by leaving it, then by pressing beside it. Escape is
 * the caller's last resort, since it may also close a dialog or clear a value.
 * @param {string} id
 * @returns {Promise<boolean>} whether it is still open
 */
async function widgetClose(id) {
  const open = async () => {
    await nextFrame();
    const field = fieldById(id);
    if (!field || field.kind === "listbox" || widgetExpanded(field) === false) return false;
    await formAwaitAnimations();
    return !!(calendarGrid(field) ?? widgetPopup(field));
  };
  const active = activeElement();
  fieldLeave();
  if (!(await open())) return false;
  const { el, wrapper } = fieldNeeded(id);
  const corner = elementAt(1, 1);
  const backdrop = corner && !containsDeep(corner, el) && corner.clientWidth >= innerWidth - 20 && corner.clientHeight >= innerHeight - 20;
  widgetPress(backdrop && corner !== widgetState.corner ? corner : (closestOf(el, "form") ?? parentOf(wrapper) ?? document.body));
  if (!(await open())) return false;
  if (active instanceof HTMLElement) active.focus({ preventScroll: true });
  return true;
}

/**
 * Presses an element without moving the pointer.
 * @param {Element} el
 */
function widgetPress(el) {
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const init = { bubbles: true, cancelable: true, composed: true, view: window, pointerType: "mouse" };
    el.dispatchEvent(type.startsWith("mouse") ? new MouseEvent(type, init) : new PointerEvent(type, init));
  }
}

/**
 * What a widget offers once it has had time to draw.
 * @param {string} id
 */
async function widgetViewSoon(id) {
  await nextFrame();
  // Options that are sliding in would be clicked where they no longer are.
  await formAwaitAnimations();
  return widgetView(id);
}

/**
 * Closes a list that only its own button closes.
 * @param {string} id
 */
function widgetToggleShut(id) {
  const field = fieldNeeded(id);
  if (widgetExpanded(field) && !fieldInput(field) && !formIsSubmitButton(field.el)) widgetPress(field.el);
}
