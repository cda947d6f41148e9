import "../jquery.js";
import "jquery-ui/dist/jquery-ui.js";
import "jquery-ui/dist/themes/base/jquery-ui.css";
import $ from "jquery";
import { asHTML, countries, isoDate, plainForm } from "../site.js";

plainForm(
  `<p><label for=country>Country</label> <select id=country name=country>${asHTML(countries)}</select></p>
  <p><label for=origin>Origin</label> <input id=origin name=origin></p>
  <p><label for=guests>Guests</label> <input id=guests name=guests value=1></p>
  <p><label for=start>Start</label> <input id=start></p>
  <fieldset><legend>Size</legend><label for=s>Small</label><input type=radio name=size value=s id=s><label for=l>Large</label><input type=radio name=size value=l id=l></fieldset>
  <p><label for=terms>Terms</label><input type=checkbox id=terms name=terms></p>
  <p>Volume</p><div id=volume style="width:300px"></div>`,
  () => ({ start: isoDate($("#start").datepicker("getDate")), volume: $("#volume").slider("value") }),
);
$("#country").selectmenu();
$("#origin").autocomplete({ source: countries });
$("#guests").spinner();
$("#start").datepicker({ dateFormat: "dd/mm/yy" });
$("[type=radio],[type=checkbox]").checkboxradio();
$("#volume").slider({ value: 10 });
