import { useState } from "react";
import { createRoot } from "react-dom/client";
import { send } from "./site.js";

export const mount = (app) => createRoot(document.getElementById("app")).render(app);

/** A form that sends its React state. Its child is a function of the state and a maker of setters. */
export function StateForm({ initial, children }) {
  const [state, setState] = useState(initial);
  const set = (name) => (value) => setState((old) => ({ ...old, [name]: value }));
  const submit = (event) => {
    event.preventDefault();
    send(state);
  };
  return (
    <form onSubmit={submit} style={{ display: "grid", gap: 16, width: 420, margin: 24 }}>
      {children(state, set)}
      <button>Send</button>
    </form>
  );
}
