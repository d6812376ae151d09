// The units that may join the army, under their categories or their lines.
import { button, element, fill, newId } from "../dom.js";
import { fold } from "../engine/spelling.js";
import { say } from "../tools/words.js";
import { inSlices } from "./army.js";
import { Blocks } from "./blocks.js";
import { total } from "./muster.js";
import { optionsOnOffer } from "./options.js";
import { tally } from "./standing.js";
import { joinedBy, sentenceOf } from "./wording.js";

const MOST_UNFILTERED = 12;

/** `{ name, line, units }` */
function groupsOf(muster) {
  const [{ world, list }, every] = [muster, muster.rowsOf("units")];
  const lines = muster.rowsOf("lines").filter((line) => muster.mayJoin(line, "lines"));
  const groups = list.parts.lines
    ? lines.map((line) => ({ name: world.nameOf(line), line, units: muster.cell(line, "lines", "choices") ?? every }))
    : list.categories.map(({ name, units }) => ({ name, line: null, units: units.map((at) => every[at]) }));
  const joining = groups.map((its) => ({
    ...its,
    units: its.units.filter((unit) => unit && muster.mayJoin(unit, "units")),
  }));
  return joining.filter((its) => its.units.length);
}

/** A few words on what a unit is, besides its name. */
function factsOf(muster, unit, line) {
  const [{ world, list }, blocks] = [muster, new Blocks(muster)];
  const faction =
    !muster.faction &&
    list.factions.length > 1 &&
    ((line && muster.factionOf(line, "lines")) || muster.factionOf(unit, "units"));
  const { table, roles } = list.parts.units;
  // A line's troops often go by a code, which their first column of words spells out.
  const isWords = (name) =>
    world.fieldOf(unit, name).type.kind === "text" && !blocks.columnOf(unit, name).isLong && name !== roles.faction;
  const gloss = line && list.roster.tables[table].described.find(isWords);
  const size = (roles.min_size || roles.max_size) && muster.size(...muster.sizes(unit));
  return joinedBy(" · ", [faction && world.nameOf(faction), gloss && blocks.cell(unit, gloss), size]);
}

function choice(army, unit, { name: group, line }) {
  const name = army.muster.world.nameOf(unit);
  const [price, held] = ["cost", "held"].map((its) => element("span", { className: `army-${its}` }));
  const [why, profile] = [element("p", { className: "army-why", id: newId() }), element("div")];
  const facts = element("span", { className: "army-facts" }, factsOf(army.muster, unit, line));
  const about = element(
    "details",
    {},
    element("summary", {}, element("span", { className: "army-name" }, name, held), price, facts),
    profile,
  );
  const add = button("+", () => army.applyIfLegal(army.adding(unit, line), say("army added", { name })) && judge(), {
    className: "step",
    "aria-label": say("army add unit", { name: line ? `${name} (${group})` : name }),
    "aria-describedby": why.id,
  });
  const alone = () => army.tried((records) => records.push(army.recruit(unit, line))).muster;
  about.ontoggle = () => {
    const muster = about.open && alone();
    const fielded = muster && muster.fielded[army.muster.fielded.length];
    fill(profile, fielded && [new Blocks(muster).profile(fielded), optionsOnOffer(muster, unit)]);
  };
  function judge() {
    const [before, { muster, refusal }] = [army.muster, army.tried(army.adding(unit, line))];
    const lacking = muster.limits.filter((its, at) => its.isLacking && its.used !== before.limits[at]?.used);
    const added = muster.fielded[before.fielded.length] ?? alone().fielded[before.fielded.length];
    const same = before.fielded.filter((its) => its.unit.plain === unit.plain && its.line?.plain === line?.plain);
    const count = line ? total(same.map((its) => its.models)) : same.length;
    fill(price, added && new Blocks(muster).cost(added));
    fill(held, Boolean(count) && [" ", element("b", {}, `×${count}`)]);
    fill(
      why,
      refusal ??
        joinedBy(
          " ",
          lacking.map((its) => sentenceOf(muster, its)),
        ),
    );
    add.setAttribute("aria-disabled", Boolean(refusal));
    whole.classList.toggle("refused", Boolean(refusal));
  }
  const whole = element("li", { className: "army-choice" }, about, add, why);
  return { element: whole, judge, words: fold(`${name} ${group} ${facts.textContent}`) };
}

function section(army, group, isAlone) {
  const [choices, tallies] = [group.units.map((unit) => choice(army, unit, group)), element("span")];
  const heading = element("h3", {}, group.name || say(isAlone ? "units" : "others"));
  const whole = element(
    "div",
    { className: "army-group" },
    element("div", { className: "army-heading" }, heading, tallies),
    element(
      "ul",
      {},
      choices.map((its) => its.element),
    ),
  );
  function update({ muster }) {
    const isOwn = ({ row }) =>
      group.line ? muster.read(row, "of_line")?.plain === group.line.plain : muster.read(row, "name") === group.name;
    fill(
      tallies,
      muster.limits.filter(isOwn).map((its) => tally(muster, its, { isBare: true })),
    );
  }
  return { element: whole, choices, update };
}

export function picker(army) {
  const [listing, nothing] = [element("div"), element("p", { className: "help", role: "status" })];
  const filter = element("input", {
    type: "search",
    autocomplete: "off",
    placeholder: say("army find unit"),
    "aria-label": say("army find unit"),
    oninput: update,
  });
  const judge = inSlices(listing);
  let [sections, drawnFor] = [[], null];
  function update() {
    const groups = groupsOf(army.muster);
    const key = JSON.stringify([army.muster.faction?.index, groups.map((its) => its.units.map((unit) => unit.index))]);
    if (key !== drawnFor) {
      const focused = document.activeElement.ariaLabel;
      [sections, drawnFor] = [groups.map((its) => section(army, its, groups.length === 1)), key];
      fill(
        listing,
        sections.map((its) => its.element),
      );
      // The first unit settles the faction, which draws the list again.
      [...listing.querySelectorAll("button")].find((its) => its.ariaLabel === focused)?.focus();
    }
    const choices = sections.flatMap((its) => its.choices);
    filter.hidden = choices.length <= MOST_UNFILTERED && !filter.value;
    const sought = filter.value.split(/\s+/).map(fold);
    for (const its of choices) its.element.hidden = !sought.every((word) => its.words.includes(word));
    for (const its of sections) {
      its.element.hidden = its.choices.every((one) => one.element.hidden);
      its.update(army);
    }
    const shown = choices.filter((its) => !its.element.hidden);
    fill(nothing, !shown.length && say("army no unit found"));
    // Those on the screen first.
    const first = Math.max(
      0,
      shown.findIndex((its) => its.element.getBoundingClientRect().bottom > 0),
    );
    judge([...shown.slice(first), ...shown.slice(0, first)].map((its) => its.judge));
  }
  return { element: element("div", { className: "army-picker" }, filter, nothing, listing), update };
}
