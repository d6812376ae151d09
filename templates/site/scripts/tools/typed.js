// From what people type, in a box or in an address, to a cell. What cannot be read stays as it is, for its message.
import { attempt, Failure } from "../engine/failure.js";
import { add, divide, readNumber } from "../engine/numbers.js";
import { fold } from "../engine/spelling.js";

/** An Arabic or Persian keyboard has figures of its own. */
const digitOf = (figure) => (/[٠-٩۰-۹]/.test(figure) ? figure.charCodeAt(0) % 16 : figure);
const spelledOut = (fraction) => ` ${fraction.normalize("NFKD").replace("⁄", "/")}`;

function numberIn(text, group) {
  const [, sign, whole, fraction] = /^([-+]?) ?(\d+) (\d+\/\d+)$/.exec(text) ?? [];
  if (whole) {
    const parts = [whole, fraction].map((its) => readNumber(sign + its));
    return parts.includes(null) ? null : add(...parts);
  }
  const bare = text.replace(/^([-+]) /, "$1");
  const isGrouped = (gap) => /^[-+]?[1-9]\d{0,2}(_\d{3})+([.,]\d*)?$/.test(bare.replaceAll(gap, "_"));
  const digits = bare.replaceAll([" ", group].find(isGrouped) ?? "", "");
  return readNumber(
    digits
      .replace(/[,٫]/, ".")
      .replace(/^([-+]?)\./, "$10.")
      .replace(/\.$/, ""),
  );
}

/** `1,5`, `−2`, `1 200`, `1 1/2`, `1½`, `15%`. */
export function typedNumber(text, notation, isPercent = false) {
  const bare = text
    .replace(/[¼-¾⅐-⅞]/, spelledOut)
    .replace(/[−–]/, "-")
    .replace(/\p{Nd}/gu, digitOf)
    .replace(/\s+/g, " ")
    .trim();
  if (/^[-+]?[.,]?$/.test(bare)) return ""; // on the way to a number
  const value = attempt(() => {
    const number = numberIn(bare.replace(/ ?%$/, ""), notation.habits.group);
    return number !== null && (isPercent || bare.endsWith("%")) ? divide(number, 100) : number;
  });
  return value === null || value instanceof Failure ? text : `${value}`;
}

/** `2–4`, `2 à 4`, `5 or more`, `<= 3`. */
export function typedRoll(text) {
  const cell = fold(text)
    .replaceAll(" ", "")
    .replace(/(?<=\d)(to|a)/, "-")
    .replace(/^(?:>=|≥)(.+)|(.+)(?:ormore|ouplus|etplus)$/, "$1$2+")
    .replace(/^<=(.+)|(.+)(?:orless|oumoins|etmoins|-)$/, "≤$1$2");
  return /^[-+≤\d]*$/.test(cell) ? cell : text;
}

/** `2026-3-1`, or as the page's language writes it: `1er mars 2026`, and `1/3/2026` if the day comes first. */
export function typedDay(text, notation) {
  const iso = (...parts) => parts.map((its) => `${its}`.padStart(2, "0")).join("-");
  const figures = text.match(/\d+/g) ?? [];
  if (/^\d{4}[-/]\d\d?[-/]\d\d?$/.test(text.trim())) return iso(...figures);
  const isDayFirst = notation.habits.dates[0][2].startsWith("{day}");
  if (isDayFirst && /^\d\d?[-/.]\d\d?[-/.]\d{4}$/.test(text.trim())) return iso(...figures.reverse());
  const letters = (its) => fold(its).replace(/(?<=\d)(er|st|nd|rd|th)|[^\p{L}]/gu, "");
  const days = figures.length === 2 ? notation.habits.dates.map((_, at) => iso(figures[1], at + 1, figures[0])) : [];
  return days.find((its) => letters(notation.date({ iso: its })) === letters(text)) ?? text;
}
