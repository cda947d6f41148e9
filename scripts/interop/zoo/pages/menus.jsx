// Menus whose items exist only while they are open.
import { Button as MuiButton, Menu as MuiMenu, MenuItem as MuiItem } from "@mui/material";
import { DropdownMenu as Radix } from "radix-ui";
import { useState } from "react";
import { Button, Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { StateForm, mount } from "../react.jsx";

const panel = { background: "white", border: "1px solid" };
const Dropdown = ({ label, children }) => (
  <Radix.Root><Radix.Trigger>{label}</Radix.Trigger><Radix.Portal><Radix.Content style={panel}>{children}</Radix.Content></Radix.Portal></Radix.Root>
);
const OneOf = ({ names, value, onChange }) => (
  <Radix.RadioGroup value={value} onValueChange={onChange}>{names.map((name) => <Radix.RadioItem key={name} value={name}>{name}</Radix.RadioItem>)}</Radix.RadioGroup>
);
const SomeOf = ({ names, value, onChange }) =>
  names.map((name) => (
    <Radix.CheckboxItem key={name} checked={value.includes(name)} onCheckedChange={(on) => onChange(names.filter((n) => (n === name ? on : value.includes(n))))}>{name}</Radix.CheckboxItem>
  ));

function Density({ value, onChange }) {
  const [anchor, setAnchor] = useState(null);
  const choose = (name) => {
    onChange(name);
    setAnchor(null);
  };
  return (
    <>
      <MuiButton aria-haspopup="true" onClick={(event) => setAnchor(event.currentTarget)}>Density: {value}</MuiButton>
      <MuiMenu anchorEl={anchor} open={!!anchor} onClose={() => setAnchor(null)}>
        {["Compact", "Roomy"].map((name) => <MuiItem key={name} role="menuitemradio" aria-checked={name === value} onClick={() => choose(name)}>{name}</MuiItem>)}
      </MuiMenu>
    </>
  );
}

mount(
  <StateForm initial={{ sort: "Newest", columns: ["Name"], panels: ["Rulers", "Grid"], zoom: "Fit", stuck: "Light", deleted: false, density: "Compact", days: [], note: "" }}>
    {(s, set) => (
      <>
        <Dropdown label="Sort"><OneOf names={["Newest", "Oldest"]} value={s.sort} onChange={set("sort")} /></Dropdown>
        <Dropdown label="Columns"><SomeOf names={["Name", "Size", "Owner"]} value={s.columns} onChange={set("columns")} /></Dropdown>
        <Dropdown label="Panels"><SomeOf names={["Rulers", "Grid"]} value={s.panels} onChange={set("panels")} /></Dropdown>
        <Dropdown label="View">
          <Radix.Item>Reload</Radix.Item>
          <Radix.Sub>
            <Radix.SubTrigger>Zoom</Radix.SubTrigger>
            <Radix.Portal><Radix.SubContent style={panel}><OneOf names={["Fit", "Actual"]} value={s.zoom} onChange={set("zoom")} /></Radix.SubContent></Radix.Portal>
          </Radix.Sub>
        </Dropdown>
        <Dropdown label="Theme"><OneOf names={["Light", "Dark"]} value={s.stuck} /></Dropdown>
        <Dropdown label="Actions"><Radix.Item onSelect={() => set("deleted")(true)}>Delete</Radix.Item></Dropdown>
        <Density value={s.density} onChange={set("density")} />
        <MenuTrigger>
          <Button>Days</Button>
          <Popover style={panel}>
            <Menu selectionMode="multiple" selectedKeys={s.days} onSelectionChange={(keys) => set("days")([...keys])}>
              {["Monday", "Tuesday", "Friday"].map((day) => <MenuItem key={day} id={day}>{day}</MenuItem>)}
            </Menu>
          </Popover>
        </MenuTrigger>
        <label>Note <input value={s.note} onChange={(event) => set("note")(event.target.value)} /></label>
      </>
    )}
  </StateForm>,
);
