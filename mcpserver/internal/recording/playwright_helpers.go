package recording

// helpers are written out only if the test calls them. They hold no types, so that the file is TypeScript and JavaScript.
var helpers = []struct{ name, source string }{
	{"unique", `const suffix = Math.random().toString(36).slice(2, 8);
const unique = (value) => value.replace(/(?=@)|$/, suffix);`},
	{"env", `const env = (name) => process.env[name] ?? (() => { throw new Error("Set the variable " + name); })();`},
	// To Playwright, the glyph of an icon font is part of a name.
	{"named", `const named = (text) => {
  const escaped = text.replace(/[^\p{L}\p{N} ]/gu, (c) => "\\u{" + c.codePointAt(0).toString(16) + "}");
  return new RegExp("^[\\s\\p{Co}]*" + escaped + "[\\s\\p{Co}]*$", "iu");
};`},
	{"field", `const field = (page, label, name = label) => {
  const text = new RegExp("^[\\s\\p{Co}]*" + label.replace(/[^\p{L}\p{N} ]/gu, ".") + "[\\s\\p{Co}:*]*$", "u");
  return page.getByLabel(text).or(page.getByPlaceholder(text)).or(page.locator("[name=" + JSON.stringify(name) + "]"))
    .or(page.getByRole("combobox", { name: text })).or(page.getByRole("textbox", { name: text }))
    .and(page.locator("input, textarea, select, [contenteditable], [role=combobox]")).filter({ visible: true });
};`},
	{"choices", `const choices = (page, role, label, name = label) =>
  page.getByRole("group", { name: label }).or(page.getByRole("radiogroup", { name: label })).getByRole(role)
    .or(page.getByRole(role).and(page.locator("[name=" + JSON.stringify(name) + "]")));`},
	{"inRow", `const inRow = (page, text, control) =>
  page.getByText(text, { exact: true }).filter({ visible: true }).locator("xpath=ancestor::*").filter({ has: control }).last().locator(control);`},
	{"anyFrame", `const anyFrame = async (page, find) => {
  let found;
  await expect.poll(async () => {
    for (const frame of page.frames()) if (await find(frame).count().catch(() => 0)) return (found = find(frame)) && true;
  }, { message: "a frame has " + find(page), timeout: 15000 }).toBe(true);
  return found;
};`},
	// A page may hide the box itself, and draw its label in its place.
	{"toggle", `const toggle = async (box) => {
  await expect(box).toBeEnabled();
  await box.evaluate((e) => e.click());
};`},
	{"upload", `const upload = (...names) => names.map((name) => resolve(process.env.READBACK_UPLOAD_DIR ?? ".", name));`},
	{"fileField", `const fileField = async (page, label, name = label) => {
  const all = page.locator("input[type=file]");
  await all.first().waitFor({ state: "attached" });
  return (await all.count()) === 1 ? all : all.and(page.getByLabel(label).or(page.locator("[name=" + JSON.stringify(name) + "]")));
};`},
	{"signIn", `const signIn = async (page, username, password) => {
  const secret = page.locator("input[type=password]").filter({ visible: true }).first();
  const names = page.locator("input:is([type=text], [type=email], :not([type]))").filter({ visible: true });
  await secret.or(names).first().waitFor();
  const onePage = await secret.isVisible();
  if (username) await (onePage ? names.and(secret.locator("xpath=preceding::input")).last() : names.first()).fill(username);
  if (!onePage) await page.keyboard.press("Enter");
  await secret.fill(password);
  await secret.press("Enter");
  await expect(secret).toBeHidden({ timeout: 15000 });
};`},
	{"onDialog", `const onDialog = (page, answer) => page.removeAllListeners("dialog").once("dialog", answer);`},
	{"popup", `const popup = async (page, tabs) => {
  const newest = () => page.context().pages().findLast((other) => !Object.values(tabs).includes(other));
  await expect.poll(() => newest() !== undefined, "a popup opens").toBe(true);
  return newest();
};`},
	{"shown", `const shown = (locator) => locator.evaluate((e) => Reflect.get(e, "selectedOptions")?.[0]?.label ?? Reflect.get(e, "value") ?? e.textContent);`},
	// Playwright's reload would send a form again, and its goto loads nothing if the address has a fragment.
	{"reopen", `const reopen = async (page, address = page.url()) => { await page.goto("about:blank"); await page.goto(address); };`},
	{"become", `const become = async (users, name) =>
  (users[name] ??= await (await users.default.context().browser().newContext()).newPage());`},
	{"answerTo", `const answerTo = (page, method, path) =>
  page.waitForResponse((r) => r.request().method() === method && path.test(new URL(r.url()).pathname.replace(/%2F/gi, "/")));`},
}
