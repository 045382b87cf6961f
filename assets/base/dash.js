// What the scripts need of Dash.

/** @type {any} */
const page = window;
page.dash_clientside ??= {};
const dash = page.dash_clientside;
dash.facieslab ??= {};

/** The functions that Python names, in a clientside callback or a `data-do` attribute. */
export const named = dash.facieslab;

/** Add to `named`. A getter stays one. */
export const expose = (functions) => Object.defineProperties(named, Object.getOwnPropertyDescriptors(functions));

export const textOf = (id) => page.dash_component_api.stringifyId(id);

/** The props of a component, or undefined if it is not on the page. For such an id Dash throws, or gives the root. */
export function propsOf(id) {
  try {
    const { props } = page.dash_component_api.getLayout(id);
    return textOf(props.id) === textOf(id) ? props : undefined;
  } catch {
    return undefined;
  }
}

export const elementOf = (id) => document.getElementById(textOf(id));

/** A timer can outlast its component, as when an edit lays the page out again. There is then nothing to set. */
export const setProps = (id, props) => propsOf(id) && dash.set_props(id, props);

export const callbackContext = () => dash.callback_context;

export const noUpdate = () => dash.no_update;
