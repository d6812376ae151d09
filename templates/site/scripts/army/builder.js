// The army builder's page: its five screens, and what it prints.
import { calculatorForm } from "../calculator/form.js";
import { all, button, element, fill } from "../dom.js";
import { cellOf } from "../engine/cells.js";
import { own } from "../engine/entered.js";
import { attempt, Failure } from "../engine/failure.js";
import { notices, savesPanel, undoBar } from "../entries/panels.js";
import { shareSave } from "../entries/sharing.js";
import { Shelf } from "../entries/shelf.js";
import { holdsSave } from "../entries/parcels.js";
import { ID } from "../entries/saves.js";
import { control } from "../tools/fields.js";
import { announcer } from "../tools/results.js";
import { say } from "../tools/words.js";
import { Army } from "./army.js";
import { cards, fitCards } from "./cards.js";
import { Muster } from "./muster.js";
import { picker } from "./picker.js";
import { roster } from "./roster.js";
import { breachLists, standing } from "./standing.js";
import { unitList } from "./units.js";
import { joinedBy } from "./wording.js";

/** Greys each faction that would shut out more of the army's units. Returns whether there is one. */
function barFactions(muster, within, rows) {
  const now = muster.strangersTo(muster.faction);
  const barred = rows.filter((row) => muster.strangersTo(row) > now).map((row) => muster.world.keyOf(row));
  for (const its of all("input, option:not([value=''])", within)) its.disabled = barred.includes(its.value);
  return barred.length > 0;
}

/** The budget, the faction, or another value that the list reads. */
function valueControl(army, name) {
  const { shelf, list } = army;
  const [field, isFaction] = [shelf.rules.values.get(name), name === list.derived.faction];
  const set = (cell) =>
    shelf.change((save) => (save.values[name] = cell), say("army changed", { name: field.label }), { joins: name });
  const factions = isFaction && {
    rows: list.factions.map((at) => shelf.rules.row(field.type.of, at)),
    mayBeBlank: false,
    help: "",
  };
  const [low, high] = shelf.world.range(field);
  const ofBudget = name === list.budget && { range: [low ?? 0, high] };
  const made = control(shelf.world, field, set, factions || ofBudget || {});
  const why = factions && made.element.appendChild(element("p", { className: "help" }, say("army faction is set")));
  function update() {
    const [{ world, current }, value] = [shelf, attempt(() => shelf.world.value(name))];
    const misfit = world.entered.misfits.find((its) => !its.table && its.column === name);
    const [failure, standIn] = value instanceof Failure ? [value, ""] : [misfit?.failure, cellOf(world, value)];
    made.show(own(current.values, name) ?? standIn, failure, standIn);
    if (factions) why.hidden = !barFactions(army.muster, made.element, factions.rows);
  }
  return { element: made.element, update };
}

function armyScreen(army, show) {
  const { shelf, list } = army;
  const values = list.values
    .filter((name) => name !== list.derived.faction || list.factions.length > 1)
    .map((name) => valueControl(army, name));
  const add = button(say("army add units"), () => show("add"), { className: "button army-add" });
  const [name, breaches, units] = [element("h2", { dir: "auto" }), element("div"), unitList(army, add)];
  const forms = list.summaries.map((its) => calculatorForm(shelf.world, its));
  const summaries = element(
    "div",
    {},
    list.summaries.map((its, at) =>
      element(
        "div",
        { className: "army-summary" },
        element("h3", {}, shelf.rules.calculators.get(its).title),
        forms[at],
      ),
    ),
  );
  function update() {
    fill(name, shelf.current.name);
    name.classList.toggle("unseen", shelf.current.name === list.title);
    for (const its of [...values, units]) its.update();
    fill(breaches, breachLists(army.muster));
    summaries.hidden = !army.muster.fielded.length;
    for (const form of forms) form.update(shelf.world);
  }
  const whole = element(
    "div",
    {},
    name,
    values.map((its) => its.element),
    units.element,
    add,
    breaches,
    summaries,
  );
  return { element: whole, update, open: units.open };
}

/** The roster or the cards, under a button that prints them. */
function sheetScreen(army, draw, label, help = null) {
  const [print, sheet] = [button(say(label), () => window.print(), { className: "button" }), element("div")];
  const share = button(say("saves share"), () => shareSave(army.shelf));
  const bar = element("div", { className: "army-print" }, print, share, help);
  function update() {
    const isEmpty = (bar.hidden = !army.muster.fielded.length);
    fill(
      sheet,
      isEmpty ? element("p", { className: "help" }, say("army no units")) : draw(army.muster, army.shelf.current.name),
    );
  }
  return { element: element("div", {}, bar, sheet), update, isPrinted: true };
}

/** A tap may add a refusal above itself. The page follows, so that the next tap finds the same button. */
function keepUnderThumb(stage) {
  let [tapped, place] = [null, 0];
  const placeOf = (its) => its.getBoundingClientRect().top + scrollY;
  function follow() {
    if (!tapped?.isConnected || !tapped.offsetParent) return;
    const isInView = place > scrollY && place < scrollY + innerHeight;
    const moved = placeOf(tapped) - place;
    place += moved;
    if (isInView) scrollBy(0, moved);
  }
  function note({ target }) {
    tapped = target.closest("button, label, summary");
    place = tapped && placeOf(tapped);
    requestAnimationFrame(follow);
  }
  stage.addEventListener("click", note, { capture: true });
  new ResizeObserver(follow).observe(stage);
}

const titled = (label, ...parts) => element("div", {}, element("h2", { className: "unseen" }, say(label)), parts);

function savesScreen({ shelf, list }, show) {
  function summary(world) {
    const muster = new Muster(world, list);
    return joinedBy(" · ", [
      muster.faction && world.nameOf(muster.faction),
      muster.column("points") && muster.amount(muster.points),
    ]).join("");
  }
  return { element: titled("army tab saves", savesPanel(shelf, { summary, opened: () => show("army") })), update() {} };
}

export function mountArmy(host, rules, list) {
  const shelf = new Shelf(rules, list.shelf, list.title);
  const [army, voice, paper] = [new Army(shelf, list), announcer(), element("div", { className: "army-paper" })];
  const [points, adding, cardSize] = [standing(army), picker(army), element("p", { className: "help" })];
  const screens = {
    army: armyScreen(army, show),
    add: { ...adding, element: titled("army tab add", adding.element) },
    roster: sheetScreen(army, roster, "army print roster"),
    cards: sheetScreen(army, (...given) => titled("army tab cards", cards(...given)), "army print cards", cardSize),
    saves: savesScreen(army, show),
  };
  const tabs = Object.keys(screens).map((name) =>
    button(say(`army tab ${name}`), () => show(name), { className: "", "data-screen": name }),
  );
  const stage = element("div", { className: "army-stage", tabIndex: -1 });
  let current = "";
  keepUnderThumb(stage);

  function layOutPaper() {
    const { muster } = army;
    const draw = current === "cards" ? cards : roster;
    fill(paper, muster.fielded.length > 0 && draw(muster, shelf.current.name));
    paper.classList.add("measured");
    if (draw === cards && paper.firstChild) {
      const [width, height] = fitCards(paper.firstChild, list.cards.sizes).map(Math.round);
      fill(cardSize, say("army print cards help", { width, height }));
    }
    paper.classList.remove("measured");
  }

  function draw() {
    screens[current].update();
    if (screens[current].isPrinted) document.fonts.ready.then(layOutPaper);
    return points.update();
  }

  /** Each screen is a step in the browser's history, so that a phone's back button does what it should. */
  function show(name) {
    if (name !== current) {
      history.replaceState({ screen: current }, "");
      history.pushState({ screen: name }, "");
    }
    enter(name);
    stage.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  function enter(name) {
    current = host.dataset.screen = Object.hasOwn(screens, name) ? name : "army";
    for (const tab of tabs) tab.ariaCurrent = tab.dataset.screen === current ? "page" : null;
    points.element.open = false;
    // Open, what no longer fits would fill the screen, and each tab would look the same.
    if (current !== "army") host.querySelector(".misfits")?.removeAttribute("open");
    fill(stage, screens[current].element);
    draw();
  }

  function mend(misfit) {
    army.apply(army.mending(misfit), say("army changed", { name: list.title }));
    show("army");
    screens.army.open(misfit.record[ID]);
  }

  const dock = element(
    "div",
    { className: "army-dock" },
    undoBar(shelf),
    element("nav", { "aria-label": list.title }, tabs),
  );
  fill(
    host,
    points.element,
    notices(shelf, { mend, canMend: (its) => army.canMend(its) }),
    stage,
    dock,
    voice.element,
    paper,
  );
  enter(history.state?.screen);
  shelf.onChange(() => voice.tell(draw()));
  // A step without a state is a link: to an army, or to a place in the page.
  addEventListener("popstate", ({ state }) => (state || holdsSave(location.hash)) && enter(state?.screen));
  addEventListener("beforeprint", layOutPaper);
}
