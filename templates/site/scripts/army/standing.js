// The points and the limits as they stand. They stay at the top of the screen, and open into the whole list.
import { element, fill } from "../dom.js";
import { roughly } from "../engine/numbers.js";
import { say } from "../tools/words.js";
import { isOver } from "./muster.js";
import { inWords, sentenceOf } from "./wording.js";

const MOST_LISTED = 12; // of a longer list, the limits that the army has not drawn on are folded away

const stateOf = ({ excess, isWanted }) => (excess !== null ? "broken" : isWanted ? "wanted" : "kept");
const MARKS = { broken: "✕", wanted: "!", kept: "✓" };
const mark = (state) => element("span", { className: `army-mark ${state}`, "aria-hidden": true }, MARKS[state]);

function meter(used, end, state) {
  const filled = element("span");
  filled.style.width = `${roughly(end) > 0 ? 100 * Math.min(1, Math.max(0, roughly(used) / roughly(end))) : 0}%`;
  return element("span", { className: `army-meter ${state}` }, filled);
}

/** In brief, as `Hero 30 / 75 pts`. A bare one stands beside its name. */
export function tally(muster, limit, { isBare = false } = {}) {
  const words = muster.read(limit.row, "tally")?.slice(isBare ? muster.read(limit.row, "name").length + 1 : 0);
  return words && element("span", { className: `army-tally ${stateOf(limit)}` }, words);
}

function limitLine(muster, limit) {
  const [{ used, low, high, isLacking }, state] = [limit, stateOf(limit)];
  const figures = [
    ["used", used],
    ["low", low || null],
    ["high", isLacking ? null : high],
  ].filter(([, its]) => its !== null);
  const said = figures.map(([label, number]) =>
    element("span", {}, say(label), " ", element("b", {}, muster.world.write(number))),
  );
  const end = isLacking ? null : (high ?? low);
  return element(
    "li",
    { className: state },
    mark(state),
    element("span", {}, sentenceOf(muster, limit)),
    used !== null && [element("span", { className: "army-figures" }, said), end !== null && meter(used, end, state)],
  );
}

function limitList(muster) {
  const list = (limits) =>
    limits.length > 0 &&
    element(
      "ul",
      { className: "army-limits" },
      limits.map((its) => limitLine(muster, its)),
    );
  const isIdle = (its) => muster.limits.length > MOST_LISTED && !its.used && !its.isWanted;
  const idle = muster.limits.filter(isIdle);
  const others = element("details", {}, element("summary", {}, say("army unused limits", { number: idle.length })));
  others.addEventListener("toggle", () => others.append(list(idle)), { once: true });
  return [list(muster.limits.filter((its) => !isIdle(its))), idle.length > 0 && others];
}

/** What is broken, then what is still wanted, in the rule set's words. */
export function breachLists(muster) {
  const { breaches } = muster;
  return [
    ["broken", "army to mend", false],
    ["wanted", "army still wanted", true],
  ].map(([state, label, isWanted]) => {
    const said = breaches
      .filter((its) => Boolean(its.isWanted) === isWanted)
      .map((its) => element("li", {}, inWords(muster, its)));
    return (
      said.length > 0 &&
      element(
        "div",
        { className: `army-breaches ${state}` },
        element("strong", {}, say(label)),
        element("ul", {}, said),
      )
    );
  });
}

function verdict({ breaches, fielded }) {
  const broken = breaches.filter((its) => !its.isWanted).length;
  if (broken) return ["broken", say("army not legal")];
  return breaches.length || !fielded.length ? ["wanted", say("army incomplete")] : ["kept", say("army is legal")];
}

export function standing(army) {
  const [figures, state, bar, tallies] = ["points", "verdict", "bar", "tallies"].map((its) =>
    element("span", { className: `army-${its}` }),
  );
  const sheet = element("div", { className: "army-sheet", role: "group", tabIndex: 0, "aria-label": say("limits") });
  const opener = element("span", { className: "army-opener" }, say("limits"));
  const whole = element(
    "details",
    { className: "army-standing" },
    element("summary", {}, figures, state, opener, bar, tallies),
    sheet,
  );
  const drawSheet = () => fill(sheet, whole.open && [limitList(army.muster), breachLists(army.muster)]);
  whole.ontoggle = drawSheet;
  whole.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    whole.open = false;
    whole.firstChild.focus();
  };
  function update() {
    const { muster } = army;
    const [{ world, points, budget, limits }, [kind, words]] = [muster, verdict(muster)];
    const spent = element(
      "output",
      { name: "points", "data-value": `${points ?? ""}`, "aria-live": "off" },
      points === null ? "?" : world.write(points),
    );
    const of = budget === null ? "" : ` / ${world.write(budget)}`;
    fill(figures, muster.column("points") && [spent, `${of}\u00a0${army.list.unitOfPoints}`]);
    fill(state, mark(kind), words);
    fill(bar, points !== null && budget !== null && meter(points, budget, isOver(points, budget) ? "broken" : "kept"));
    const others = limits.filter((its) => !muster.isBudget(its));
    const pressing = Object.keys(MARKS).flatMap((its) => others.filter((limit) => stateOf(limit) === its));
    fill(
      tallies,
      pressing.map((its) => tally(muster, its)),
    );
    drawSheet();
    return `${figures.textContent} ${words}`;
  }
  return { element: whole, update };
}
