import { OTPInput } from "input-otp";
import { Controller, useForm } from "react-hook-form";
import Select from "react-select";
import AsyncSelect from "react-select/async";
import Creatable from "react-select/creatable";
import { mount } from "../react.jsx";
import { asOptions, colours, countries, search, send } from "../site.js";

function App() {
  const { register, control, handleSubmit } = useForm({ defaultValues: { nick: "", code: "", colours: asOptions(["Blue"]) } });
  const flatten = (data) => Object.fromEntries(Object.entries(data).map(([name, value]) => [name, [value].flat().map((item) => item?.value ?? item ?? "")]));
  const field = (name, label, render) => (
    <div>
      <label htmlFor={name}>{label}</label>
      <Controller name={name} control={control} render={({ field }) => render({ value: field.value, onChange: field.onChange })} />
    </div>
  );
  return (
    <form onSubmit={handleSubmit((data) => send(flatten(data)))} style={{ display: "grid", gap: 12, width: 420 }}>
      <label>Name <input {...register("name")} /></label>
      <label>Age <input type="number" {...register("age")} /></label>
      <label>Born <input type="date" {...register("born")} /></label>
      <label>Plan <select {...register("plan")}><option>Free</option><option>Pro</option></select></label>
      <label><input type="checkbox" {...register("terms")} /> Terms</label>
      {field("nick", "Nickname", (f) => <input id="nick" value={f.value} onChange={(e) => f.onChange(e.target.value.slice(0, 6))} />)}
      {field("country", "Country", (f) => <Select inputId="country" options={asOptions(countries)} {...f} />)}
      {field("fixed", "Residence", (f) => <Select inputId="fixed" isSearchable={false} options={asOptions(countries)} {...f} />)}
      {field("colours", "Colours", (f) => <Select inputId="colours" isMulti options={asOptions(colours)} {...f} />)}
      {field("origin", "Origin", (f) => <AsyncSelect inputId="origin" loadOptions={async (text) => asOptions(await search(text))} {...f} />)}
      {field("topics", "Topics", (f) => <Creatable inputId="topics" isMulti options={asOptions(["Go"])} {...f} />)}
      {field("broken", "Broken", (f) => <Select inputId="broken" options={asOptions(countries)} value={f.value ?? null} onChange={() => f.onChange(asOptions(countries)[0])} />)}
      {field("code", "Code", (f) => (
        <OTPInput id="code" maxLength={6} {...f} render={({ slots }) => <div style={{ display: "flex" }}>{slots.map((slot, i) => <div key={i} style={{ width: 30, height: 36, border: "1px solid" }}>{slot.char}</div>)}</div>} />
      ))}
      <button>Send</button>
    </form>
  );
}
mount(<App />);
