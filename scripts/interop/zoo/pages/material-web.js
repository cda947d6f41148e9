import "@material/web/checkbox/checkbox.js";
import "@material/web/radio/radio.js";
import "@material/web/select/outlined-select.js";
import "@material/web/select/select-option.js";
import "@material/web/slider/slider.js";
import "@material/web/switch/switch.js";
import "@material/web/textfield/outlined-text-field.js";
import { countries, plainForm } from "../site.js";

plainForm(`<p><md-outlined-text-field name="name" label="Name" supporting-text="In full"></md-outlined-text-field></p>
  <div><md-outlined-select name="country" label="Country">
    ${countries.map((name) => `<md-select-option value="id-${name}"><div slot="headline">${name}</div></md-select-option>`).join("")}
  </md-outlined-select></div>
  <p><label><md-checkbox name="terms"></md-checkbox> Terms</label></p>
  <p><label for="news">News</label><md-switch id="news" name="news"></md-switch></p>
  <div role="radiogroup" aria-label="Size">
    <md-radio id="s" name="size" value="s"></md-radio><label for="s">Small</label><md-radio id="l" name="size" value="l"></md-radio><label for="l">Large</label>
  </div>
  <md-slider name="volume" aria-label="Volume"></md-slider>`);
