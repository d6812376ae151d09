// What is typed and not yet added, kept for as long as the tab is: through a reload, or an update of the rules.
import { isObject, isText } from "../entries/saves.js";
import { givenIn } from "./draft.js";

const keyOf = (shelf, table) => `playaid-unfinished/${shelf.current.id}/${table.name}`;

/** `touched` and `parked` are Maps of cells: of the row that `aim` names, and of the new row that waits meanwhile. */
export function keepUnfinished(shelf, table, { aim, touched, parked }) {
  try {
    if (!touched.size && !parked.size) return sessionStorage.removeItem(keyOf(shelf, table));
    const typed = { aim, touched: Object.fromEntries(touched), parked: Object.fromEntries(parked) };
    sessionStorage.setItem(keyOf(shelf, table), JSON.stringify(typed));
  } catch {
    // The shelf says when storage is full or refused.
  }
}

/** What was last kept for the current save, in the columns that these rules have. */
export function unfinished(shelf, table) {
  let kept;
  try {
    kept = JSON.parse(sessionStorage.getItem(keyOf(shelf, table)));
  } catch {
    kept = null;
  }
  const fits = ([name, cell]) => givenIn(table).some((its) => its.name === name) && [cell].flat().every(isText);
  const cells = (typed) => new Map(Object.entries(typed ?? {}).filter(fits));
  return { aim: isObject(kept?.aim) ? kept.aim : {}, touched: cells(kept?.touched), parked: cells(kept?.parked) };
}
