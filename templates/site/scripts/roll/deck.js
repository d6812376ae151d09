// A deck that is drawn without replacement: playing cards that lead to a table's rows, or the rows themselves.
import { button, element, fill } from "../dom.js";
import { attempt } from "../engine/failure.js";
import { todaysKey } from "../entries/renames.js";
import { announcer } from "../tools/results.js";
import { say } from "../tools/words.js";
import { inFull, inShort } from "./face.js";
import { Pile } from "./pile.js";

/** By id: `{ row, copies }`, and the playing `card` if it is one. */
function cardsOf(world, { table: name, copies }) {
  const [table, rows] = [world.rules.tables.get(name), world.rows(name)];
  if (copies)
    return new Map(
      rows.map((row, at) => [world.keyOf(row), { row, copies: copies[at] }]).filter(([, its]) => its.copies),
    );
  const rowOf = (card) => rows.find((row) => attempt(() => world.member(row, table.roll))?.has?.(card));
  return new Map(table.deck.cards.map((card) => [`${card}`, { row: rowOf(card), copies: 1, card }]));
}

/** `entries` is what `entriesRead` gives. Returns what to call when they change. */
export function mountDeck(host, settings, entries) {
  const cards = cardsOf(entries.world, settings);
  const key = `playaid-deck/${entries.world.rules.game}/${host.dataset.tool}`;
  const follow = (id) => (cards.has(id) ? id : todaysKey(entries.world.rules, settings.table, id));
  const pile = new Pile(key, new Map([...cards].map(([id, { copies }]) => [id, copies])), follow);
  const sizeOf = (counts) => [...counts.values()].reduce((sum, count) => sum + count, 0);
  const [outcome, earlier, voice] = [
    element("div", { className: "outcome" }),
    element("section", { className: "earlier" }),
    announcer(),
  ];
  const [unkept, gone, count, remaining] = [
    element("p", { className: "failure", role: "alert" }),
    element("p", { className: "failure gone" }),
    element("summary"),
    element("ul"),
  ];

  const playing = (card, className) =>
    card && element("b", { className: `${className} ${card.colour}` }, entries.world.write(card));
  const named = (row) => element("span", {}, row && inShort(entries.world, row, settings));

  function leftInWords(left) {
    const byRow = new Map();
    for (const [id, number] of left)
      byRow.set(cards.get(id).row, [...(byRow.get(cards.get(id).row) ?? []), { ...cards.get(id), number }]);
    const which = (held) =>
      held[0].card ? entries.world.rules.notation.cards(held.map((its) => its.card)) : `× ${held[0].number}`;
    const inOrder = [...byRow].sort(([a], [b]) => a?.index - b?.index);
    return inOrder.map(([row, held]) => element("li", {}, named(row), " ", element("b", { dir: "ltr" }, which(held))));
  }

  function show() {
    const [{ left }, [latest, ...others]] = [pile, pile.drawn.map((id) => cards.get(id)).reverse()];
    fill(
      outcome,
      latest?.card && element("p", { className: "fallen" }, playing(latest.card, "die"), " "),
      latest
        ? latest.row && inFull(entries.world, latest.row, settings)
        : element("p", { className: "help" }, say("deck is full")),
      !left.size && element("p", { className: "help" }, say("deck is empty")),
    );
    fill(count, say("cards left", { left: sizeOf(left), number: sizeOf(pile.copies) }));
    fill(remaining, leftInWords(left));
    const item = ({ card, row }) => element("li", {}, playing(card, "playing"), " ", named(row));
    fill(earlier, others.length > 0 && [element("h2", {}, say("cards drawn")), element("ol", {}, others.map(item))]);
    if (Boolean(unkept.textContent) === pile.isKept) fill(unkept, !pile.isKept && say("deck not kept"));
    fill(gone, pile.gone.length > 0 && say("cards gone", { list: entries.world.rules.notation.list(pile.gone) }));
    // Not `disabled`, which would take the focus away.
    for (const [its, isOfUse] of [
      [draw, left.size],
      [undo, pile.canUndo],
      [reshuffle, latest || pile.gone.length],
    ])
      its.setAttribute("aria-disabled", !isOfUse);
  }

  const doing = (words, act, className = "button quiet") =>
    button(
      say(words),
      () => {
        act();
        show();
        voice.tell(`${outcome.textContent} ${count.textContent}`);
      },
      { className },
    );
  const draw = doing("draw card", () => pile.draw(), "button main");
  const [undo, reshuffle] = [doing("undo draw", () => pile.undo()), doing("reshuffle", () => pile.reshuffle())];
  const left = element("details", { className: "cards-left" }, count, remaining);
  fill(
    host,
    unkept,
    gone,
    entries.notice,
    draw,
    outcome,
    element("p", { className: "deck-controls" }, undo, reshuffle),
    left,
    entries.controls,
    earlier,
    voice.element,
  );
  addEventListener("storage", (event) => {
    if (event.key !== key && event.key !== null) return;
    pile.load();
    show();
  });
  show();
  return show;
}
