import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/radio-group/radio-group.js";
import "@shoelace-style/shoelace/dist/components/radio/radio.js";
import "@shoelace-style/shoelace/dist/components/range/range.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import "@shoelace-style/shoelace/dist/components/switch/switch.js";
import "@shoelace-style/shoelace/dist/components/textarea/textarea.js";
import "@shoelace-style/shoelace/dist/themes/light.css";
import { colours, countries, plainForm } from "../site.js";

const options = (names) => names.map((name) => `<sl-option value="${name.replaceAll(" ", "_")}">${name}</sl-option>`).join("");
plainForm(`<sl-input name="name" label="Name" help-text="In full" clearable></sl-input><sl-input name="short" label="Short" maxlength="3"></sl-input>
  <sl-input name="born" type="date" label="Born"></sl-input><sl-textarea name="bio" label="Bio"></sl-textarea>
  <sl-select name="country" label="Country" placeholder="Choose">${options(countries)}</sl-select>
  <sl-select name="colours" label="Colours" multiple value="Blue">${options(colours)}</sl-select>
  <sl-radio-group name="size" label="Size"><sl-radio value="s">Small</sl-radio><sl-radio value="l">Large</sl-radio></sl-radio-group>
  <sl-checkbox name="terms">Terms</sl-checkbox><sl-switch name="news">News</sl-switch><sl-range name="volume" label="Volume"></sl-range>`);
