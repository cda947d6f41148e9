import accessibleAutocomplete from "accessible-autocomplete";
import "accessible-autocomplete/dist/accessible-autocomplete.min.css";
import { initAll } from "govuk-frontend";
import "govuk-frontend/dist/govuk/govuk-frontend.min.css";
import { asHTML, countries, plainForm } from "../site.js";

const group = (html) => `<div class="govuk-form-group">${html}</div>`;
const label = (id, text, kind = "") => `<label class="govuk-label ${kind}" for="${id}">${text}</label>`;
const text = (id, name) => group(`${label(id, name)}<input class="govuk-input" id="${id}" name="${id}">`);
const fieldset = (legend, html) => group(`<fieldset class="govuk-fieldset"><legend class="govuk-fieldset__legend"><h2 class="govuk-fieldset__heading">${legend}</h2></legend>${html}</fieldset>`);
const item = (type, name, value, extra = "") => {
  const block = type === "radio" ? "govuk-radios" : "govuk-checkboxes";
  return `<div class="${block}__item"><input class="${block}__input" type="${type}" id="${value}" name="${name}" value="${value}" ${extra}>${label(value, value, `${block}__label`)}</div>`;
};
const select = (id, name) => group(`${label(id, name)}<select class="govuk-select" id="${id}" name="${id}"><option value=""></option>${asHTML(countries)}</select>`);

document.body.className = "js-enabled govuk-frontend-supported";
plainForm(
  text("name", "Full name") +
    fieldset("When was your passport issued?", `<div class="govuk-hint">For example, 27 3 2007</div><div class="govuk-date-input">
      ${["Day", "Month", "Year"].map((part) => `<div class="govuk-date-input__item">${text(part, part)}</div>`).join("")}</div>`) +
    fieldset("How should we contact you?", `<div class="govuk-radios" data-module="govuk-radios">${item("radio", "contact", "Email", 'data-aria-controls="by-email"')}
      <div class="govuk-radios__conditional govuk-radios__conditional--hidden" id="by-email">${text("address", "Email address")}</div>${item("radio", "contact", "Post")}</div>`) +
    fieldset("Which waste do you carry?", `<div class="govuk-checkboxes" data-module="govuk-checkboxes">${["Farm", "Mines", "Glass"].map((v) => item("checkbox", "waste", v)).join("")}</div>`) +
    select("country", "Country") + select("absent", "Absent") + group(`${label("free", "Anywhere")}<div id="free-box"></div>`),
);
initAll();
for (const id of ["country", "absent"]) accessibleAutocomplete.enhanceSelectElement({ selectElement: document.getElementById(id), defaultValue: "" });
accessibleAutocomplete({ element: document.getElementById("free-box"), id: "free", name: "free", source: countries });
