import Choices from "choices.js";
import "choices.js/public/assets/styles/choices.css";
import $ from "jquery";
import select2 from "select2";
import "select2/dist/css/select2.css";
import TomSelect from "tom-select";
import "tom-select/dist/css/tom-select.css";
import { asHTML, colours, countries, plainForm, search } from "../site.js";

const select = (id, label, names, extra = "") =>
  `<div style="width:400px"><label for="${id}">${label}</label><select id="${id}" name="${id}" style="width:100%" ${extra}>${extra ? "" : '<option value="">Choose</option>'}${asHTML(names)}</select></div>`;
plainForm(
  select("c1", "Choices country", countries) + select("c2", "Choices plain", countries) + select("c3", "Choices colours", colours, "multiple") +
    '<div style="width:400px"><label for="c4">Choices tags</label><input id="c4" name="c4"></div>' +
    select("s1", "Select2 country", countries) + select("s2", "Select2 colours", colours, "multiple") + select("s3", "Select2 remote", []) + select("s4", "Select2 absent", countries) +
    select("t1", "Tom country", countries) + select("t2", "Tom colours", colours, "multiple"),
);
new Choices("#c1");
new Choices("#c2", { searchEnabled: false });
new Choices("#c3", { removeItemButton: true }).setChoiceByValue("id-Blue");
new Choices("#c4", { removeItemButton: true });
select2(window, $);
$("#s2").val(["id-Blue"]);
$("#s1, #s2, #s4").select2();
$("#s3").select2({
  minimumInputLength: 2,
  ajax: { delay: 250, transport: ({ data }, done) => void search(data.term).then((names) => done({ results: names.map((text) => ({ id: `id-${text}`, text })) })) },
});
new TomSelect("#t1");
new TomSelect("#t2");
