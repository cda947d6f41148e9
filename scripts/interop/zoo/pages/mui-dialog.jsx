import { Autocomplete, Dialog, MenuItem, TextField, ToggleButton, ToggleButtonGroup } from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { useState } from "react";
import { StateForm, mount } from "../react.jsx";
import { colours, countries } from "../site.js";

const items = (names) => names.map((name) => <MenuItem key={name} value={name}>{name}</MenuItem>);

function App() {
  const [open, setOpen] = useState(true);
  return (
    <Dialog open={open} onClose={() => setOpen(false)}>
      <StateForm initial={{ country: "", absent: "", colours: [], strict: null, visited: [], born: "", billing: "m", note: "" }}>
        {(s, set) => (
          <LocalizationProvider dateAdapter={AdapterDayjs}>
            <TextField label="Country" select value={s.country} onChange={(e) => set("country")(e.target.value)}>{items(countries)}</TextField>
            <TextField label="Absent" select value={s.absent} onChange={(e) => set("absent")(e.target.value)}>{items(countries)}</TextField>
            <TextField label="Colours" select slotProps={{ select: { multiple: true } }} value={s.colours} onChange={(e) => set("colours")(e.target.value)}>{items(colours)}</TextField>
            <Autocomplete options={countries} value={s.strict} onChange={(_, v) => set("strict")(v)} renderInput={(p) => <TextField {...p} label="Strict" />} />
            <Autocomplete multiple limitTags={1} options={countries} value={s.visited} onChange={(_, v) => set("visited")(v)} renderInput={(p) => <TextField {...p} label="Visited" />} />
            <DatePicker label="Born" onChange={(d) => set("born")(d?.format("YYYY-MM-DD"))} />
            <ToggleButtonGroup exclusive aria-label="Billing" value={s.billing} onChange={(_, v) => set("billing")(v)}>
              <ToggleButton value="m">Monthly</ToggleButton>
              <ToggleButton value="y">Yearly</ToggleButton>
            </ToggleButtonGroup>
            <TextField label="Note" value={s.note} onChange={(e) => set("note")(e.target.value)} />
          </LocalizationProvider>
        )}
      </StateForm>
    </Dialog>
  );
}
mount(<App />);
