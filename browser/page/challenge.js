// Recognising a test that is meant for a person. It is reported, never solved.

import { allRoots } from "./dom.js";
import { inputTypable } from "./input.js";
import { isVisible, visibleText } from "./visible.js";

/**
 * @returns {string} "captcha" for an unsolved test in the page, "wall" when the test is the whole page, or ""
 */
export function challengeKind() {
  const roots = allRoots();
  const all = (/** @type {string} */ css) => roots.flatMap((root) => [...root.querySelectorAll(css)]);
  const providers = /recaptcha\/.*\/(?:anchor|bframe)|hcaptcha\.com|challenges\.cloudflare\.com|captcha|arkoselabs|geetest/i;
  const sized = (/** @type {Element} */ el) => isVisible(el) && el.getBoundingClientRect().height >= 25;
  const solved = all("[name$=captcha-response], [name=cf-turnstile-response]").some((el) => Reflect.get(el, "value"));
  const framed = all("iframe").some((frame) => {
    const source = frame.getAttribute("src") ?? "";
    return providers.test(`${source} ${frame.getAttribute("title")}`) && !source.includes("size=invisible") && sized(frame);
  });
  const widgets = ":is(.g-recaptcha, .h-captcha, .cf-turnstile):not(button, input, [data-size=invisible]), #px-captcha";
  const pictured = "img:is([src*=captcha i], [alt*=captcha i], [id*=captcha i])";
  const answer = all("input:is([name*=captcha i], [id*=captcha i])").filter((el) => inputTypable(el) && isVisible(el));
  const asked = answer.some((el) => !Reflect.get(el, "value")) || (all(pictured).some((el) => el.closest("form") && sized(el)) && !answer.length);
  const captcha = !solved && (framed || asked || all(widgets).some(sized));

  // An article about such tests uses the same words, but is long.
  const small = document.body !== null && document.body.getElementsByTagName("*").length < 300;
  const text = small ? visibleText(document.body) : "";
  if (!small || text.length > 700) return captcha ? "captcha" : "";
  const wall =
    /(?:verify|verifying|confirm|prove)(?: that)? you(?: are|['’]re) (?:a )?(?:human|not a (?:ro)?bot)|are you a (?:ro)?bot|i['’]m not a robot|checking (?:your browser|if the site connection)|unusual traffic|press (?:&|and) hold|enable javascript and cookies to continue|dass sie (?:ein mensch|kein roboter)|vous (?:êtes (?:un )?humain|n['’]êtes pas un robot)|(?:eres|es) (?:un )?(?:ser )?humano|вы не робот|人机验证|ロボットではありません|로봇이 아닙니다/i;
  if (!solved && wall.test(`${document.title} ${text}`)) return all("input, textarea").filter(inputTypable).length > 1 ? "captcha" : "wall";
  return captcha ? "captcha" : "";
}
