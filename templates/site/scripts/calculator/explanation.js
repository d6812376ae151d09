// The working behind a calculator's results, for someone who does not program: what was read, then the sum in figures.
import { element } from "../dom.js";
import { readDice } from "../engine/dice.js";
import { attempt, Failure } from "../engine/failure.js";
import { compareNumbers, isNumber } from "../engine/numbers.js";
import { Call, ListMap, Row, View } from "../engine/values.js";
import { working } from "../engine/working.js";
import { failed, isBlank, orFailure, shownIn } from "../tools/results.js";
import { labelOf, say } from "../tools/words.js";
import { nodesIn } from "./worth.js";

const [MOST_LINES, MOST_TERMS] = [40, 12];
// Each with how tightly it binds.
const SIGNS = new Map([
  ["<", ["<", 1]],
  ["<=", ["≤", 1]],
  [">", [">", 1]],
  [">=", ["≥", 1]],
  ["==", ["=", 1]],
  ["!=", ["≠", 1]],
  ["+", ["+", 2]],
  ["-", ["−", 2]],
  ["*", ["×", 3]],
  ["/", ["÷", 3]],
  ["**", ["^", 4]],
]);
const [IN_WORDS, A_SUM, A_VALUE] = [0, 2, 5];
const PHRASES = new Map([
  ["floor", "rounded down"],
  ["ceil", "rounded up"],
  ["round", "rounded"],
  ["abs", "unsigned"],
]);

const under = (step) => step.steps.flatMap((its) => [its, ...under(its)]);
const itemsOf = (step) => step.steps.filter((its) => "item" in its);

/** `[text, binding]`: the arithmetic of a step with numbers in place of names, such as `4 + 1`. Null if it has none. */
function inFigures(world, step) {
  const { node, steps, value } = step;
  const parts = (these, binding) =>
    these.map((its, at) => {
      const [text, own] = inFigures(world, its) ?? [];
      return text === undefined
        ? null
        : own < binding + (at > 0 && node.op !== "+" && node.op !== "*")
          ? `(${text})`
          : text;
    });
  const made = (texts, put, binding) => (texts.length && !texts.includes(null) ? [put(texts), binding] : null);
  const either = (name, these) =>
    made(
      parts(these, 1),
      (texts) => say(name === "min" ? "least of" : "greatest of", { list: world.rules.notation.list(texts) }),
      IN_WORDS,
    );
  const sum = () => {
    if (step.field) return null;
    if (node.op === "choice") return inFigures(world, steps.at(-1));
    if (SIGNS.has(node.op))
      return made(
        parts(steps, SIGNS.get(node.op)[1]),
        (texts) => texts.join(` ${SIGNS.get(node.op)[0]} `),
        SIGNS.get(node.op)[1],
      );
    if (PHRASES.has(node.op))
      return made(parts(steps.slice(0, 1), 1), ([number]) => say(PHRASES.get(node.op), { number }), IN_WORDS);
    if (node.op === "min" || node.op === "max") return either(node.op, steps);
    const items = node.op === "aggregate" ? itemsOf(step) : [];
    if (items.length < 2 || items.length > MOST_TERMS) return null;
    if (node.name === "sum") return made(parts(items, A_SUM), (texts) => texts.join(" + "), A_SUM);
    return node.name === "min" || node.name === "max" ? either(node.name, items) : null;
  };
  const figures = sum();
  if (figures || !isNumber(value)) return figures;
  const written = world.write(value, ["percent", "fraction"].includes(node.style) ? node.style : "");
  return [compareNumbers(value, 0) < 0 ? `(${written})` : written, A_VALUE];
}

/** The dice of `chance` or `mean`: `{ notation, explosions }`. A notation that is itself rolled stays as written. */
function diceOf({ node, steps }) {
  const valueOf = (part) => steps.find((its) => its.node === part)?.value;
  const draws = nodesIn(node.draws)
    .filter((its) => its.op === "draw" && !its.isCard)
    .reverse();
  return draws.map(({ of: [notation, , explosions] }) => ({
    notation: valueOf(notation) ?? notation.text,
    explosions: valueOf(explosions) ?? null,
  }));
}

/** What an outcome is compared with. The engine leaves it out, since it is read again for each fall of the dice. */
function readByOutcome(world, { node }, context) {
  const isSettled = (its) =>
    !nodesIn([its]).some(({ op, variable }) => op === "draw" || (op === "variable" && variable !== "current"));
  const named = (its) =>
    ["value", "member"].includes(its.op) && isSettled(its)
      ? [its]
      : its.op === "draw"
        ? []
        : its.of.filter(Boolean).flatMap(named);
  return named(node.of[0]).flatMap((its) => {
    const [value, owner] = [its, its.of[0]].map((part) => (part ? attempt(() => world.run(part, context)) : null));
    if (value instanceof Failure) return [];
    return [
      {
        value,
        context: owner,
        field: owner ? world.fieldOf(owner, its.name) : world.rules.values.get(its.name),
        steps: [],
      },
    ];
  });
}

const ownSteps = (step) => [step, ...(step.field ? [] : step.steps.flatMap(ownSteps))];

/** The named things that a formula has read, each once. */
function readBy(world, formula, context) {
  const steps = ownSteps(formula).flatMap((step) =>
    step.node.op === "expectation" ? readByOutcome(world, step, context) : step,
  );
  const named = steps.filter(
    ({ field, value }) => field && !field.derived && !(value instanceof Call || value instanceof View),
  );
  const first = new ListMap();
  return named.filter((step) => first.get([step.field, step.context], () => step) === step);
}

function line(world, { field, context, value }, call) {
  const owner =
    context instanceof Row
      ? world.nameOf(context)
      : context && context !== call && world.rules.calculators.get(context.calculator).title;
  const label = owner ? [owner, element("small", {}, ` – ${labelOf(field)}`)] : labelOf(field);
  const worth = isBlank(value) ? "–" : orFailure(() => shownIn(world, value, field));
  return [element("span", {}, label), " ", element("b", {}, worth)];
}

/** What a step that names something rests on. */
function reasons(world, step, call) {
  const [formula] = step.steps;
  const read = readBy(world, formula, step.context);
  const lines = read.slice(0, MOST_LINES).map((its) => {
    const hasOwnPart = its.context === call && !its.field.hidden && !its.field.given;
    if (!its.steps.length || hasOwnPart)
      return element("li", {}, element("div", { className: "line" }, line(world, its, call)));
    const more = element("details", {}, element("summary", { className: "line" }, line(world, its, call)));
    more.addEventListener("toggle", () => more.append(element("div", {}, reasons(world, its, call))), { once: true });
    return element("li", {}, more);
  });
  const odds = ownSteps(formula).filter((its) => its.node?.op === "expectation");
  const dice = odds.flatMap(diceOf).map((its) => `${its.notation}`.replace(">=", " ≥ ").replace("<=", " ≤ "));
  const [figures, binding] = inFigures(world, formula) ?? [];
  return [
    lines.length > 0 &&
      element(
        "ul",
        {},
        lines,
        read.length > MOST_LINES && element("li", {}, say("and more lines", { number: read.length - MOST_LINES })),
      ),
    dice.length > 0 && element("p", {}, say("dice counted", { dice: [...new Set(dice)].join(", ") })),
    figures && binding !== A_VALUE && element("p", { className: "figures", dir: "auto" }, `= ${figures}`),
    formula.node.text && element("p", { className: "formula" }, element("code", { dir: "ltr" }, formula.node.text)),
  ];
}

function cutOffs(roots) {
  const dice = roots
    .flatMap(under)
    .filter((step) => step.node?.op === "expectation")
    .flatMap(diceOf);
  const exploding = dice.filter(({ notation }) => /d\w+!/i.test(notation));
  const limits = new Set(exploding.map(({ explosions }) => readDice("d2!", null, explosions).terms[0].explosions));
  return [...limits].map((number) => element("p", { className: "cut-off" }, say("cut-off", { number })));
}

/** Children for `element`: a part for each result that the player sees. */
export function explanation(world, call) {
  const outputs = [...world.rules.calculators.get(call.calculator).outputs.values()].filter((its) => !its.hidden);
  const roots = outputs.map((field) => attempt(() => working(world, call, field.name)));
  const parts = roots.map((root, at) =>
    element(
      "section",
      {},
      root instanceof Failure
        ? element("p", {}, labelOf(outputs[at]), " ", failed(root))
        : [
            element(
              "p",
              { className: "line" },
              root.value instanceof View ? labelOf(root.field) : line(world, root, call),
            ),
            reasons(world, root, call),
          ],
    ),
  );
  return [parts, cutOffs(roots.filter((root) => !(root instanceof Failure)))];
}
