import { Button, Checkbox, ComboBox, DateField, DateInput, DateSegment, I18nProvider, Input, Label, ListBox, ListBoxItem, NumberField, Popover, Radio, RadioGroup, Select, SelectValue, TimeField } from "react-aria-components";
import { StateForm, mount } from "../react.jsx";
import { countries } from "../site.js";

const list = <Popover style={{ background: "white" }}><ListBox>{countries.map((name) => <ListBoxItem key={name} id={name}>{name}</ListBoxItem>)}</ListBox></Popover>;
const segments = <DateInput>{(segment) => <DateSegment segment={segment} />}</DateInput>;
mount(
  <StateForm initial={{ country: "", origin: "", price: "", born: "", german: "", time: "", terms: false, size: "" }}>
    {(_, set) => (
      <>
        <Select onChange={set("country")}><Label>Country</Label><Button><SelectValue /></Button>{list}</Select>
        <ComboBox onSelectionChange={set("origin")}><Label>Origin</Label><Input /><Button>▼</Button>{list}</ComboBox>
        <NumberField onChange={set("price")} formatOptions={{ style: "currency", currency: "USD" }}><Label>Price</Label><Input /></NumberField>
        <DateField onChange={(d) => set("born")(String(d))}><Label>Born</Label>{segments}</DateField>
        <I18nProvider locale="de-DE"><DateField onChange={(d) => set("german")(String(d))}><Label>Einzug</Label>{segments}</DateField></I18nProvider>
        <TimeField onChange={(t) => set("time")(String(t))}><Label>Alarm</Label>{segments}</TimeField>
        <Checkbox onChange={set("terms")}>Terms</Checkbox>
        <RadioGroup onChange={set("size")}><Label>Size</Label><Radio value="s">Small</Radio><Radio value="l">Large</Radio></RadioGroup>
      </>
    )}
  </StateForm>,
);
