// A workbook as an app: a screen for each of its sheets, of which the most used have a tab.
import { calculatorForm } from "../calculator/form.js";
import { button, element, fill } from "../dom.js";
import { attempt } from "../engine/failure.js";
import { compareNumbers, isNumber } from "../engine/numbers.js";
import { Passage, Quotation } from "../engine/values.js";
import { notices, savesPanel } from "../entries/panels.js";
import { ID, isBlank } from "../entries/saves.js";
import { Shelf } from "../entries/shelf.js";
import { orFailure, shown } from "../tools/results.js";
import { say } from "../tools/words.js";
import { cellsScreen, valuesScreen } from "./cells.js";
import { chartScreen } from "./chart.js";
import { RowsScreen } from "./rows.js";
import { standingsScreen } from "./standings.js";

const GROUPS = ["set-up", "play", "results", "charts", "calculators", "tables"];
const [MENU, GAMES] = ["menu-", "games-"]; // no table's id has a hyphen

const isFilledIn = ({ group }) => group === "set-up" || group === "play";

function calculatorScreen({ name }, { shelf }) {
  const [{ help }, form] = [
    shelf.rules.calculators.get(name),
    calculatorForm(shelf.world, name, new Map(), undefined, { isPinned: true }),
  ];
  return {
    element: element("div", {}, help && element("p", { className: "help" }, help), form),
    update: () => form.update(shelf.world),
  };
}

function menuScreen({ about }, { shelf, screens, go }) {
  const link = (screen) =>
    element(
      "li",
      {},
      button(screen.title, () => go(screen), { className: "to-screen" }),
    );
  const groups = GROUPS.map((group) => [group, [...screens.values()].filter((its) => its.group === group)]).filter(
    ([, its]) => its.length,
  );
  const [game, words] = [element("b", { dir: "auto" }), element("p")];
  return {
    element: element(
      "div",
      { className: "screen-menu" },
      element("h3", {}, screens.get(GAMES).title),
      button([game, " ", element("span", {}, say("ledger games help"))], () => go(screens.get(GAMES)), {
        className: "to-screen to-games",
      }),
      groups.map(([group, its]) => [element("h3", {}, say(`ledger ${group}`)), element("ul", {}, its.map(link))]),
      about !== undefined && element("details", {}, element("summary", {}, say("ledger about")), words),
    ),
    update() {
      fill(game, shelf.current.name);
      if (about !== undefined)
        fill(
          words,
          orFailure(() => shown(shelf.world, new Passage([new Quotation(shelf.rules.prose[about])]))),
        );
    },
  };
}

const MAKERS = {
  rows: (screen, app) => new RowsScreen(screen, app),
  cells: cellsScreen,
  values: valuesScreen,
  standings: standingsScreen,
  chart: chartScreen,
  calculator: calculatorScreen,
  menu: menuScreen,
  games: (_, { shelf, screens, go }) => ({
    element: element("div", {}, savesPanel(shelf, { opened: () => go(wherePlayStands(shelf, [...screens.values()])) })),
    update() {},
  }),
};

/** Set-up until play has begun. Then the last of the tables of each turn to have reached the latest. */
function wherePlayStands({ world, current, rules }, screens) {
  const filled = screens.filter(isFilledIn);
  const journals = filled.filter((its) => its.kind === "rows" && its.group === "play" && !its.isOccasional);
  const begun = journals.filter(({ name }) => world.rows(name).length);
  if (isBlank(current) || !filled.some((its) => its.kind === "rows")) return filled[0];
  if (!begun.length) return filled.find((its) => its.kind === "rows" && !world.rows(its.name).length) ?? filled[0];
  const turnOf = ({ name }) => {
    const { turn } = rules.tables.get(name);
    return turn && attempt(() => world.member(world.rows(name).at(-1), turn));
  };
  const dated = begun.filter((its) => isNumber(turnOf(its)));
  return dated.sort((a, b) => compareNumbers(turnOf(a), turnOf(b))).at(-1) ?? begun[0];
}

export function mountLedger(host, rules, settings) {
  const shelf = new Shelf(rules, settings.shelf, settings.title);
  const listed = [
    ...settings.screens.map((screen) => ({ title: say("ledger values"), ...screen })),
    { id: GAMES, kind: "games", title: say("ledger games") },
    { id: MENU, kind: "menu", title: say("ledger menu"), about: settings.about },
  ];
  const [screens, views] = [new Map(listed.map((screen) => [screen.id, screen])), new Map()];
  const tabs = new Map(
    [...(settings.tabs ?? []), MENU].map((id) => [
      id,
      button(screens.get(id).title, () => go(screens.get(id), false), { className: "" }),
    ]),
  );
  const [heading, body] = [element("h2", { tabIndex: -1 }), element("div", { className: "screen" })];
  const nav = element("nav", { className: "tabs", "aria-label": settings.title }, [...tabs.values()]);
  let [open, save] = [null, null];

  const uncover = (part) => part.getBoundingClientRect().top < nav.getBoundingClientRect().bottom && scrollTo(0, 0);
  const linkTo = (screen, words = screen.title) => button(words, () => go(screen));
  /** From one screen of the set-up to the next, and then to play. */
  function onwards(screen) {
    const [, ...later] = listed.slice(listed.indexOf(screen)).filter(isFilledIn);
    const isSettingUp = [screen, ...later].some(({ group }) => group === "set-up");
    const next = (isSettingUp || (screen.kind === "cells" && later.some(({ kind }) => kind === "rows"))) && later[0];
    return next && element("p", { className: "onwards" }, linkTo(next, say("ledger next", { title: next.title })));
  }

  function show(screen) {
    if (!views.has(screen))
      views.set(screen, MAKERS[screen.kind](screen, { shelf, screens, go, linkTo, onwards, uncover, remember }));
    [open, save] = [screen, shelf.current];
    for (const [id, tab] of tabs) tab.setAttribute("aria-current", id === (tabs.has(screen.id) ? screen.id : MENU));
    fill(heading, screen.title).className = tabs.has(screen.id) ? "unseen" : "";
    host.dataset.screen = screen.id;
    host.dataset.kind = screen.kind;
    views.get(screen).update();
    fill(body, views.get(screen).element);
  }

  /** The address is left to shared links. The history's own state serves the back button, and a reload. */
  function go(screen, takesFocus = true) {
    if (screen !== open) history.pushState({ screen: screen.id }, "");
    show(screen);
    scrollTo(0, 0);
    if (takesFocus) heading.focus({ preventScroll: true });
  }

  const screenOf = ({ table, column }) =>
    listed.find((its) => (table ? its.name === table && isFilledIn(its) : its.names?.includes(column)));
  function canMend(misfit) {
    const { kind } = screenOf(misfit) ?? {};
    if (kind === "rows") return Boolean(misfit.isLeftOut);
    return Boolean(kind) && !misfit.isLeftOut && misfit.failure.code !== "unknown-name";
  }
  function mend(misfit) {
    go(screenOf(misfit));
    views.get(open).aimAt?.({ edits: misfit.record[ID] });
  }

  /** The row that is being worked on, if any. Safari allows few changes of the state in a row. */
  function remember(aim = {}) {
    const state = { screen: open.id, ...aim };
    if (JSON.stringify(state) !== JSON.stringify(history.state)) history.replaceState(state, "");
  }

  function resume(id) {
    show(screens.get(id) ?? wherePlayStands(shelf, listed));
    remember();
  }

  fill(host, nav, notices(shelf, { mend, canMend }), heading, body);
  const { screen: first, ...aim } = history.state ?? {};
  resume(first);
  views.get(open).aimAt?.(aim);
  addEventListener("popstate", () => resume(history.state?.screen ?? open.id));
  shelf.onChange(() => {
    const isAnother = shelf.current.id !== save.id;
    save = shelf.current;
    if (isAnother && open.id !== GAMES) resume();
    else views.get(open).update();
  });
}
