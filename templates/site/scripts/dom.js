// Text goes into a page through append(), never as HTML.

export const root = document.documentElement;
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** A name with a hyphen, such as `aria-label`, is an attribute. Children may be lists, and blank ones are left out. */
export function element(name, properties = {}, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (key.includes("-") || key === "role") made.setAttribute(key, value);
    else made[key] = value;
  }
  return fill(made, children);
}

/** Replaces its children. */
export function fill(parent, ...children) {
  const held = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) held.append(child);
  parent.replaceChildren(held);
  return parent;
}

export const button = (words, onclick, properties = {}) =>
  element("button", { type: "button", className: "button quiet", onclick, ...properties }, words);

let idsGiven = 0;
export const newId = () => `made-${++idsGiven}`;
