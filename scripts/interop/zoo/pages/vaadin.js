import "@vaadin/checkbox";
import "@vaadin/combo-box";
import "@vaadin/date-picker";
import "@vaadin/multi-select-combo-box";
import "@vaadin/radio-group";
import "@vaadin/select";
import "@vaadin/time-picker";
import { asOptions, countries, colours, rooms, send } from "../site.js";

document.getElementById("app").innerHTML = `<div style="display:grid;gap:12px;width:320px">
  <vaadin-date-picker id=start label=Start></vaadin-date-picker><vaadin-date-picker id=born label=Born value=2001-02-03></vaadin-date-picker>
  <vaadin-time-picker id=alarm label=Alarm></vaadin-time-picker>
  <vaadin-select id=country label=Country></vaadin-select><vaadin-combo-box id=room label=Room></vaadin-combo-box>
  <vaadin-combo-box id=absent label=Absent></vaadin-combo-box><vaadin-multi-select-combo-box id=colours label=Colours></vaadin-multi-select-combo-box>
  <vaadin-radio-group id=size label=Size><vaadin-radio-button value=s label=Small></vaadin-radio-button><vaadin-radio-button value=l label=Large></vaadin-radio-button></vaadin-radio-group>
  <vaadin-checkbox id=terms label=Terms></vaadin-checkbox><button id=send>Send</button></div>`;
const the = (id) => document.getElementById(id);
the("country").items = asOptions(countries);
the("room").items = rooms;
the("absent").items = countries;
the("colours").items = colours;
the("send").onclick = () => {
  const values = ["start", "born", "alarm", "country", "room", "absent", "size"].map((id) => [id, the(id).value]);
  send({ ...Object.fromEntries(values), colours: the("colours").selectedItems, terms: the("terms").checked });
};
