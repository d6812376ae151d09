// A unit's options: to read before it joins the army, and to choose afterwards.
import { button, element, fill, newId } from "../dom.js";
import { timesIn } from "../engine/counts.js";
import { say } from "../tools/words.js";
import { inSlices } from "./army.js";
import { isOver } from "./muster.js";
import { joinedBy, written } from "./wording.js";

/** `[heading, options]`: first those that go with any other, then each group of which one may be taken. */
function inSets(muster, options) {
  const [groups, about] = [new Map(), (option) => muster.list.options[option.index]];
  for (const option of options) groups.set(about(option).group, [...(groups.get(about(option).group) ?? []), option]);
  const exclusive = [...groups]
    .filter(([group, some]) => group !== undefined && some.length > 1)
    .map(([, some]) => some);
  const free = options.filter((option) => !exclusive.some((some) => some.includes(option)));
  return [[muster.column("options")?.label, free], ...exclusive.map((some) => [about(some[0]).choice, some])].filter(
    ([, some]) => some.length,
  );
}

function priceOf(muster, option) {
  const cost = muster.cell(option, "options", "cost");
  if (!cost) return muster.list.parts.options.roles.cost ? say("free") : "";
  const each = muster.cell(option, "options", "per_model") && say(muster.list.wordForModels ? "each" : "per model");
  return joinedBy(" ", [element("bdi", {}, muster.world.write(cost, "signed")), each]);
}

const mostOf = (muster, option) => muster.cell(option, "options", "max") ?? 1;

function described(muster, option) {
  const [most, about] = [mostOf(muster, option), written(muster.list.options[option.index].about)];
  const name = [
    muster.world.nameOf(option),
    isOver(most, 1) && ` (${say("up to", { number: muster.world.write(most) })})`,
  ];
  return [
    element("span", { className: "army-name" }, name),
    " ",
    element("span", { className: "army-cost" }, priceOf(muster, option)),
    about && [" ", element("span", { className: "army-facts" }, about)],
  ];
}

export function optionsOnOffer(muster, unit) {
  return inSets(muster, muster.offered(unit)).map(([heading, some]) =>
    element(
      "div",
      { className: "army-offer" },
      element("p", {}, element("strong", {}, heading)),
      some.map((its) => element("p", { className: "army-lined" }, described(muster, its))),
    ),
  );
}

/** − and + around a number. They keep the focus when they can go no further. */
export function counter(label, step) {
  const count = element("output", { "aria-label": label });
  const [less, more] = [
    ["−", "less", -1],
    ["+", "more of", 1],
  ].map(([sign, key, by]) =>
    button(sign, ({ currentTarget }) => currentTarget.ariaDisabled === "true" || step(by), {
      className: "step",
      "aria-label": say(key, { label }),
    }),
  );
  return {
    element: element("div", { className: "army-counter" }, less, count, more),
    more,
    show(words, mayFall, mayRise) {
      if (count.textContent !== words) count.textContent = words;
      [less.ariaDisabled, more.ariaDisabled] = [!mayFall, !mayRise];
    },
  };
}

function optionControl(army, id, option) {
  const [name, most] = [army.muster.world.nameOf(option), mostOf(army.muster, option)];
  const why = element("p", { className: "army-why", id: newId() });
  const taken = () => timesIn(army.muster.find(id).options, option);
  function take(times) {
    const change = army.taking(army.muster.find(id), option, times);
    if (times < taken()) army.apply(change, say("army removed", { name }));
    else if (army.applyIfLegal(change, say("army added", { name }))) judge();
  }
  const steps = isOver(most, 1) && counter(name, (by) => take(taken() + by));
  const box = !steps && element("input", { type: "checkbox", onchange: () => take(Number(box.checked)) });
  (box || steps.more).setAttribute("aria-describedby", why.id);
  function judge() {
    const [times, isFull] = [taken(), taken() > 0 && !isOver(most, taken())];
    const refusal = isFull ? null : army.tried(army.taking(army.muster.find(id), option, times + 1)).refusal;
    if (box) [box.checked, box.disabled] = [times > 0, Boolean(refusal)];
    else steps.show(`${times}`, times > 0, !isFull && !refusal);
    fill(why, refusal);
  }
  const words = element("div", { className: "army-lined" }, described(army.muster, option));
  const line = element(box ? "label" : "div", { className: "army-option" }, box, words, steps.element);
  return { element: element("div", {}, line, why), judge };
}

/** With those that it has and may not have, so that they can be given up. */
export function optionControls(army, id) {
  const whole = element("div", { className: "army-options" });
  const judge = inSlices(whole);
  let [controls, drawn] = [[], []];
  function update() {
    const { muster } = army;
    const { unit, options } = muster.find(id);
    const every = [...new Set([...muster.offered(unit), ...options].map((its) => its.plain))];
    if (every.length !== drawn.length || every.some((its) => !drawn.includes(its))) {
      const sets = inSets(muster, every).map(([heading, some]) => [
        heading,
        some.map((its) => optionControl(army, id, its)),
      ]);
      [controls, drawn] = [sets.flatMap(([, some]) => some), every];
      fill(
        whole,
        sets.map(([heading, some]) =>
          element(
            "fieldset",
            { className: "field" },
            element("legend", {}, heading),
            some.map((its) => its.element),
          ),
        ),
      );
    }
    judge(controls.map((its) => () => army.muster.find(id) && its.judge()));
  }
  return { element: whole, update };
}
