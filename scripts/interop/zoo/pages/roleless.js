// Libraries whose widgets have no ARIA roles.
import "../jquery.js";
import "@selectize/selectize";
import "@selectize/selectize/dist/css/selectize.default.css";
import "bootstrap-datepicker";
import "bootstrap-datepicker/dist/css/bootstrap-datepicker.standalone.css";
import "fomantic-ui-css/components/dropdown.css";
import "fomantic-ui-css/components/dropdown.js";
import "fomantic-ui-css/components/label.css";
import "fomantic-ui-css/components/transition.css";
import "fomantic-ui-css/components/transition.js";
import $ from "jquery";
import { asHTML, colours, countries, plainForm } from "../site.js";

const dropdown = (label, variant, names) => `<div><label>${label}</label>
  <div class="ui ${variant} selection dropdown"><input type=hidden name=${label.toLowerCase()}><i class="dropdown icon"></i><div class="default text">Choose</div>
  <div class=menu>${names.map((name) => `<div class=item data-value="id-${name}">${name}</div>`).join("")}</div></div></div>`;

plainForm(`${dropdown("Country", "", countries)}${dropdown("Origin", "search", countries)}${dropdown("Colours", "multiple", colours)}${dropdown("Absent", "search", countries)}
  <div><label for=residence>Residence</label><select id=residence name=residence><option value="">Pick${asHTML(countries)}</select></div>
  <p><label>Start <input id=start name=start></label></p>`);
$(".ui.dropdown").dropdown();
$("#residence").selectize();
$("#start").datepicker({ format: "dd/mm/yyyy" });
