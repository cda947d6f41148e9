import { Autocomplete, Checkbox, FormControl, FormControlLabel, FormLabel, MenuItem, Radio, RadioGroup, Rating, Slider, Switch, TextField } from "@mui/material";
import { StateForm, mount } from "../react.jsx";
import { colours, countries } from "../site.js";

const items = (names) => names.map((name) => <MenuItem key={name} value={`id-${name}`}>{name}</MenuItem>);
const initial = { name: "", bio: "", country: "", colours: ["id-Blue"], origin: null, visited: ["Germany"], free: "", strict: null, terms: false, news: true, size: "", volume: 10, stars: 0 };
mount(
  <StateForm initial={initial}>
    {(s, set) => (
      <>
        <TextField label="Name" required value={s.name} onChange={(e) => set("name")(e.target.value)} helperText="As in your passport" />
        <TextField label="Bio" multiline value={s.bio} onChange={(e) => set("bio")(e.target.value)} />
        <TextField label="Country" select value={s.country} onChange={(e) => set("country")(e.target.value)}>{items(countries)}</TextField>
        <TextField label="Colours" select slotProps={{ select: { multiple: true } }} value={s.colours} onChange={(e) => set("colours")(e.target.value)}>{items(colours)}</TextField>
        <Autocomplete options={countries} value={s.origin} onChange={(_, v) => set("origin")(v)} renderInput={(p) => <TextField {...p} label="Origin" />} />
        <Autocomplete multiple options={countries} value={s.visited} onChange={(_, v) => set("visited")(v)} renderInput={(p) => <TextField {...p} label="Visited" />} />
        <Autocomplete freeSolo options={countries} inputValue={s.free} onInputChange={(_, v) => set("free")(v)} renderInput={(p) => <TextField {...p} label="Anywhere" />} />
        <Autocomplete options={countries} value={s.strict} onChange={(_, v) => set("strict")(v)} renderInput={(p) => <TextField {...p} label="Strict" />} />
        <FormControlLabel label="Terms" control={<Checkbox checked={s.terms} onChange={(_, v) => set("terms")(v)} />} />
        <FormControlLabel label="News" control={<Switch checked={s.news} onChange={(_, v) => set("news")(v)} />} />
        <FormControl>
          <FormLabel id="size">Size</FormLabel>
          <RadioGroup aria-labelledby="size" value={s.size} onChange={(_, v) => set("size")(v)}>
            <FormControlLabel value="s" control={<Radio />} label="Small" />
            <FormControlLabel value="l" control={<Radio />} label="Large" />
          </RadioGroup>
        </FormControl>
        <Slider aria-label="Volume" value={s.volume} onChange={(_, v) => set("volume")(v)} />
        <div><legend>Stars</legend><Rating value={s.stars} onChange={(_, v) => set("stars")(v)} /></div>
      </>
    )}
  </StateForm>,
);
