// Popovers inside a modal dialog, put together as shadcn/ui does.
import { Command } from "cmdk";
import { Dialog, Popover } from "radix-ui";
import { useState } from "react";
import { DayPicker } from "react-day-picker";
import "react-day-picker/style.css";
import Select from "react-select";
import { StateForm, mount } from "../react.jsx";
import { countries, isoDate } from "../site.js";

function Picker({ label, shown, role, children }) {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <label htmlFor={label}>{label}</label>
      <Popover.Root open={open} onOpenChange={setOpen}>
        <Popover.Trigger id={label} role={role}>{shown || "Pick one"}</Popover.Trigger>
        <Popover.Portal><Popover.Content style={{ background: "white" }}>{children(() => setOpen(false))}</Popover.Content></Popover.Portal>
      </Popover.Root>
    </div>
  );
}

const Search = ({ label, value, onChange }) => (
  <Picker label={label} shown={value} role="combobox">
    {(close) => (
      <Command>
        <Command.Input placeholder="Search" />
        <Command.List>
          <Command.Empty>Nothing found.</Command.Empty>
          {countries.map((name) => <Command.Item key={name} onSelect={() => close(onChange(name))}>{name}</Command.Item>)}
        </Command.List>
      </Command>
    )}
  </Picker>
);

mount(
  <>
    <form><label>Name <input /></label><button>Find</button></form>
    <Dialog.Root defaultOpen>
      <Dialog.Portal>
        <Dialog.Overlay style={{ position: "fixed", inset: 0, background: "#0008" }} />
        <Dialog.Content style={{ position: "fixed", top: 40, left: 200, background: "white" }}>
          <Dialog.Title>Edit</Dialog.Title>
          <StateForm initial={{ name: "", country: "", absent: "", day: "", residence: "", note: "" }}>
            {(s, set) => (
              <>
                <label>Name <input value={s.name} onChange={(e) => set("name")(e.target.value)} /></label>
                <Search label="Framework" value={s.country} onChange={set("country")} />
                <Search label="Absent" value={s.absent} onChange={set("absent")} />
                <Picker label="Day" shown={s.day && new Date(`${s.day}T12:00`).toLocaleDateString("en", { dateStyle: "long" })}>
                  {() => <DayPicker mode="single" onSelect={(d) => set("day")(isoDate(d))} />}
                </Picker>
                <div><span>Residence</span><Select options={countries.map((label) => ({ label, value: label }))} onChange={(o) => set("residence")(o.value)} /></div>
                <label>Note <input value={s.note} onChange={(e) => set("note")(e.target.value)} /></label>
              </>
            )}
          </StateForm>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  </>,
);
