import { Checkbox, unstable_OneTimePasswordField as Code, RadioGroup, Select, Slider, Switch } from "radix-ui";
import { StateForm, mount } from "../react.jsx";
import { countries } from "../site.js";

const box = { width: 24, height: 24 };
const Choice = ({ id, label, onChange }) => (
  <div>
    <label htmlFor={id}>{label}</label>
    <Select.Root name={id} onValueChange={onChange}>
      <Select.Trigger id={id}><Select.Value placeholder="Choose" /></Select.Trigger>
      <Select.Portal>
        <Select.Content style={{ background: "white" }}>
          <Select.Viewport>{countries.map((name) => <Select.Item key={name} value={`id-${name}`}><Select.ItemText>{name}</Select.ItemText></Select.Item>)}</Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  </div>
);
mount(
  <StateForm initial={{ country: "", absent: "", terms: false, news: true, size: "", volume: [10], code: "" }}>
    {(s, set) => (
      <>
        <Choice id="country" label="Country" onChange={set("country")} />
        <Choice id="absent" label="Absent" onChange={set("absent")} />
        <div><Checkbox.Root id="terms" style={box} checked={s.terms} onCheckedChange={set("terms")} /><label htmlFor="terms">Terms</label></div>
        <div><label htmlFor="news">News</label><Switch.Root id="news" style={box} checked={s.news} onCheckedChange={set("news")} /></div>
        <RadioGroup.Root aria-label="Size" value={s.size} onValueChange={set("size")}>
          {["Small", "Large"].map((size) => <div key={size}><RadioGroup.Item id={size} value={size} style={box} /><label htmlFor={size}>{size}</label></div>)}
        </RadioGroup.Root>
        <Slider.Root value={s.volume} onValueChange={set("volume")} style={{ position: "relative", display: "flex", height: 20 }}>
          <Slider.Track style={{ flexGrow: 1 }} /><Slider.Thumb aria-label="Volume" style={{ ...box, display: "block", background: "gray" }} />
        </Slider.Root>
        <div>
          <p>Code</p>
          <Code.Root value={s.code} onValueChange={set("code")}>{[0, 1, 2, 3].map((i) => <Code.Input key={i} style={box} />)}<Code.HiddenInput /></Code.Root>
        </div>
      </>
    )}
  </StateForm>,
);
