// The page of a table of dice, or of a deck.
import { entriesRead } from "../tools/entries_read.js";
import { mountDeck } from "./deck.js";
import { mountDice } from "./dice.js";

export function mountRoll(host, rules, settings) {
  const entries = entriesRead(rules, settings, new Map(), () => show());
  const isDice = !settings.copies && rules.tables.get(settings.table).dice;
  const show = (isDice ? mountDice : mountDeck)(host, settings, entries);
}
