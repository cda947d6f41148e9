import { Checkbox, Chip, ColorInput, Group, JsonInput, MantineProvider, Radio, RangeSlider, Rating, SegmentedControl, Text } from "@mantine/core";
import "@mantine/core/styles.css";
import { StateForm, mount } from "../react.jsx";
import { colours } from "../site.js";

mount(
  <MantineProvider>
    <StateForm initial={{ period: "Daily", stars: 0, inks: ["Blue"], accent: "", plan: "", extras: [], price: [10, 90], config: "" }}>
      {(s, set) => (
        <>
          <div><Text>Period</Text><SegmentedControl data={["Daily", "Weekly"]} value={s.period} onChange={set("period")} /></div>
          <div><Text>Stars</Text><Rating value={s.stars} onChange={set("stars")} /></div>
          <div><Text>Inks</Text><Chip.Group multiple value={s.inks} onChange={set("inks")}><Group>{colours.map((name) => <Chip key={name} value={name}>{name}</Chip>)}</Group></Chip.Group></div>
          <ColorInput label="Accent" value={s.accent} onChange={set("accent")} />
          <Radio.Group label="Plan" value={s.plan} onChange={set("plan")}>
            {["Free", "Team"].map((name) => <Radio.Card key={name} value={name} p="sm"><Group><Radio.Indicator /><div><b>{name}</b><p>Billed each month</p></div></Group></Radio.Card>)}
          </Radio.Group>
          <Checkbox.Group label="Extras" value={s.extras} onChange={set("extras")}>
            {["Wifi", "Cot"].map((name) => <Checkbox.Card key={name} value={name} p="sm"><Group><Checkbox.Indicator />{name}</Group></Checkbox.Card>)}
          </Checkbox.Group>
          <RangeSlider thumbFromLabel="Lowest price" thumbToLabel="Highest price" value={s.price} onChange={set("price")} />
          <JsonInput label="Config" formatOnBlur value={s.config} onChange={set("config")} />
        </>
      )}
    </StateForm>
  </MantineProvider>,
);
