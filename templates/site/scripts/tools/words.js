// playaid's own words, in the page's language: the groups `tools`, `army` and `common` of its labels.

let labels = {};

export function useLabels(given) {
  labels = given;
}

/** A label, with its `{slots}` filled. */
export const say = (key, slots = {}) => labels[key].replace(/\{(\w+)\}/g, (whole, name) => slots[name] ?? whole);

const LONGEST_QUOTED = 80;
const shortened = (text) => (text.length > LONGEST_QUOTED ? `${text.slice(0, LONGEST_QUOTED)}…` : text);

/** Why a result or an entry fails, for a player. */
export function failureInWords({ label, slots }) {
  const quoted = Object.fromEntries(Object.entries(slots).map(([name, text]) => [name, shortened(`${text}`)]));
  return say(`failure ${label}` in labels ? `failure ${label}` : "failure", quoted);
}

/** A field's label, with the heading that stands above it on paper. */
export const labelOf = (field) => (field.under ? `${field.under} – ${field.label}` : field.label);
