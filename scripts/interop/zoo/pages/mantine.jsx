import { Autocomplete, MantineProvider, MultiSelect, NumberInput, PinInput, Select, Slider, Switch, TagsInput } from "@mantine/core";
import "@mantine/core/styles.css";
import { StateForm, mount } from "../react.jsx";
import { asOptions, colours, countries } from "../site.js";

mount(
  <MantineProvider>
    <StateForm initial={{ country: null, origin: null, colours: ["id-Blue"], tags: [], free: "", price: "", news: false, volume: 10, code: "" }}>
      {(s, set) => (
        <>
          <Select label="Country" data={asOptions(countries)} value={s.country} onChange={set("country")} />
          <Select label="Origin" searchable data={asOptions(countries)} value={s.origin} onChange={set("origin")} />
          <MultiSelect label="Colours" data={asOptions(colours)} value={s.colours} onChange={set("colours")} />
          <TagsInput label="Topics" value={s.tags} onChange={set("tags")} />
          <Autocomplete label="Anywhere" data={countries} value={s.free} onChange={set("free")} />
          <NumberInput label="Price" prefix="$" thousandSeparator="," value={s.price} onChange={set("price")} />
          <Switch label="News" checked={s.news} onChange={(e) => set("news")(e.target.checked)} />
          <Slider thumbLabel="Volume" value={s.volume} onChange={set("volume")} />
          <div><p>Code</p><PinInput value={s.code} onChange={set("code")} /></div>
        </>
      )}
    </StateForm>
  </MantineProvider>,
);
