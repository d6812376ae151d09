// Limits, faults and playaid's own HTML, as children for `element`.
import { element } from "../dom.js";
import { orFailure, shown } from "../tools/results.js";
import { failureInWords, say } from "../tools/words.js";

export const sentenceOf = ({ world }, { row }) => orFailure(() => shown(world, world.member(row, "rule")));

export const inWords = ({ world }, { words, failure }) =>
  failure ? failureInWords(failure) : orFailure(() => shown(world, words));

/** Only for HTML that playaid wrote with the rules, in which their text is escaped: never for a player's. */
export const written = (html) => html && element("template", { innerHTML: html }).content;

export const joinedBy = (between, items) =>
  items
    .filter(Boolean)
    .flatMap((its) => [between, its])
    .slice(1);

/** `Name: text` */
export const entryLine = (name, text, className = "") =>
  element(
    "p",
    { className: `army-text ${className}` },
    element("strong", {}, name, say("colon").replace(/ $/, "")),
    " ",
    text,
  );
