import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import Tagify from "@yaireo/tagify";
import "@yaireo/tagify/dist/tagify.css";
import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import { German } from "flatpickr/dist/l10n/de.js";
import IMask from "imask";
import intlTelInput from "intl-tel-input/intlTelInputWithUtils";
import "intl-tel-input/styles";
import Quill from "quill";
import "quill/dist/quill.snow.css";
import { plainForm } from "../site.js";

const input = (id, label, extra = "") => `<div style="margin:8px"><label for="${id}">${label}</label> <input id="${id}" name="${id}" ${extra}></div>`;
const $ = (id) => document.getElementById(id);
plainForm(
  input("arrival", "Arrival") + input("birth", "Geburtstag") + input("typed", "Departure") + input("limited", "Limited") +
    input("phone", "Phone") + input("short", "Short phone") + input("amount", "Betrag") + input("card", "Card number") + input("expiry", "Expiry", 'placeholder="MM/YY"') +
    input("mobile", "Mobile", 'type="tel"') + input("office", "Office", 'type="tel"') + input("tags", "Keywords", 'value="old"') +
    '<div><label>Story</label><div id="quill"></div></div><div><label>Notes</label><div id="tiptap" style="border:1px solid"></div></div>',
  () => ({
    amount: amount.unmaskedValue,
    mobile: mobile.getNumber(),
    office: office.getNumber(),
    tags: tags.value.map((tag) => tag.value).join(),
    story: quill.getText().trim(),
    notes: tiptap.getText({ blockSeparator: "\n" }),
  }),
);
flatpickr("#arrival", { defaultDate: "2026-01-10" });
flatpickr("#birth", { locale: German, altInput: true, altFormat: "j. F Y" });
flatpickr("#typed", { allowInput: true, dateFormat: "d/m/Y" });
flatpickr("#limited", { defaultDate: "2026-01-10", maxDate: "2026-01-20" });
IMask($("phone"), { mask: "+{1} (000) 000-0000" });
IMask($("short"), { mask: "000-0000", lazy: false });
IMask($("card"), { mask: "0000 0000 0000 0000" });
IMask($("expiry"), { mask: "00/00" });
const amount = IMask($("amount"), { mask: Number, radix: ",", thousandsSeparator: ".", mapToRadix: [] });
$("amount").lang = "de";
const mobile = intlTelInput($("mobile"), { initialCountry: "us" });
const office = intlTelInput($("office"), { initialCountry: "us", separateDialCode: false });
const tags = new Tagify($("tags"));
const quill = new Quill("#quill", { theme: "snow", placeholder: "Write" });
const tiptap = new Editor({ element: $("tiptap"), extensions: [StarterKit], content: "<p>old</p>" });
