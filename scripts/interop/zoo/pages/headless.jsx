import { Combobox, ComboboxInput, ComboboxOption, ComboboxOptions, Field, Label, Listbox, ListboxButton, ListboxOption, ListboxOptions, Switch } from "@headlessui/react";
import { useCombobox, useSelect } from "downshift";
import { useState } from "react";
import DatePicker from "react-datepicker";
import "react-datepicker/dist/react-datepicker.css";
import { StateForm, mount } from "../react.jsx";
import { countries, isoDate } from "../site.js";

const matching = (text) => countries.filter((name) => name.toLowerCase().includes(text.toLowerCase()));
const popup = { background: "white" };

function Search({ value, onChange }) {
  const [text, setText] = useState("");
  return (
    <Combobox value={value} onChange={onChange} onClose={() => setText("")}>
      <ComboboxInput onChange={(e) => setText(e.target.value)} />
      <ComboboxOptions anchor="bottom" style={popup}>{matching(text).map((name) => <ComboboxOption key={name} value={name}>{name}</ComboboxOption>)}</ComboboxOptions>
    </Combobox>
  );
}

function Shift({ label, onChange }) {
  const [items, setItems] = useState(countries);
  const box = useCombobox({ items, onInputValueChange: (c) => setItems(matching(c.inputValue)), onSelectedItemChange: (c) => onChange(c.selectedItem) });
  return (
    <div>
      <label {...box.getLabelProps()}>{label}</label>
      <input {...box.getInputProps()} />
      <ul {...box.getMenuProps()}>{box.isOpen && items.map((item, index) => <li key={item} {...box.getItemProps({ item, index })}>{item}</li>)}</ul>
    </div>
  );
}

function ShiftSelect({ onChange }) {
  const box = useSelect({ items: countries, onSelectedItemChange: (c) => onChange(c.selectedItem) });
  return (
    <div>
      <label {...box.getLabelProps()}>Residence</label>
      <div {...box.getToggleButtonProps()}>{box.selectedItem ?? "Choose"} <span>↓</span></div>
      <ul {...box.getMenuProps()}>{box.isOpen && countries.map((item, index) => <li key={item} {...box.getItemProps({ item, index })}>{item}</li>)}</ul>
    </div>
  );
}

mount(
  <StateForm initial={{ country: "Germany", origin: null, news: false, birth: "", absent: "", residence: "", start: "" }}>
    {(s, set) => (
      <>
        <Field>
          <Label>Country</Label>
          <Listbox value={s.country} onChange={set("country")}>
            <ListboxButton>{s.country}</ListboxButton>
            <ListboxOptions anchor="bottom" style={popup}>{countries.map((name) => <ListboxOption key={name} value={name}>{name}</ListboxOption>)}</ListboxOptions>
          </Listbox>
        </Field>
        <Field><Label>Origin</Label><Search value={s.origin} onChange={set("origin")} /></Field>
        <Field><Label>News</Label><Switch checked={s.news} onChange={set("news")} style={{ width: 40, height: 20 }} /></Field>
        <Shift label="Birthplace" onChange={set("birth")} />
        <Shift label="Absent" onChange={set("absent")} />
        <ShiftSelect onChange={set("residence")} />
        <div><label htmlFor="start">Start</label><DatePicker id="start" selected={s.start ? new Date(`${s.start}T12:00`) : null} onChange={(d) => set("start")(isoDate(d))} /></div>
      </>
    )}
  </StateForm>,
);
