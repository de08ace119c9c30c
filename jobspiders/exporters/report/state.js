// The filters, the order and the open job. They live in the address, so a reload keeps them and Back closes a job.

let listener;

export const stateOf = (name) => new URLSearchParams(location.hash.slice(1)).get(name) ?? "";

// An empty value removes its name. Only `isStep` leaves something for Back to undo.
export function change(values, isStep = false) {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(values)) {
    if (value) state.set(name, value);
    else state.delete(name);
  }
  if (isStep) history.pushState({ isStep }, "", `#${state}`);
  else history.replaceState(history.state, "", `#${state}`);
  listener();
}

export function watchState(onChange) {
  listener = onChange;
  addEventListener("popstate", onChange);
  onChange();
}
