# The Marsh is playaid's sample game. Change anything, then run `playaid check` and `playaid build`.
#   rules.md, scenarios.md, warbands.md   the rulebook's text; sheet.md is the quick reference
#   tables/        NAME.csv holds the rows, and opens in Excel; NAME.yaml says what its columns are
#   armies/        what a warband may take
#   calculators/   the attack and the nerve test, for the worked examples and the workbook
#   figures/       maps and flow charts (.yaml), and art (.svg)
format: 1
title: The Marsh
subtitle: A skirmish for two warbands
language: en
version: "1.0"
date: 2026-12-31
description: >-
  The sea wall has failed, and the drowned come in with the tide.
  This is playaid's sample game, free to copy and to change under the MIT licence.
theme: {name: period, accent: "#1d5752", cover: figures/cover-art.svg}
credits:
  - >-
    *The Marsh* is the sample game of playaid, which made this book, the cards, the tokens and the army builder from
    one folder of text and tables. Its rules and pictures were made for playaid.
  - >-
    Copyright © 2026 The playaid authors. Like playaid itself, it is under the MIT licence: you may print it, change
    it and publish it as the start of your own game. The licence's text comes with playaid.
  - Its points were set from the odds of the dice, and it has not yet been played at a table.

# Each number of the rules stands here or in a table, once. Text, maps, cards and the workbook read it.
values:
  budget: {label: Points in a warband, value: 300, unit: pts, entry: yes}  # a player may type another
  rounds: {label: Rounds in a game, value: 6}
  table_side: {label: Side of the table, value: 36, unit: '"'}
  zone_depth: {label: Depth of a starting zone, value: 6, unit: '"'}

  actions_each: {label: Actions in an activation, value: 2}
  huddle: {label: Greatest gap within a unit, value: 2, unit: '"'}
  melee_range: {label: Engaged, value: 1, unit: '"'}
  wet_cost: {label: Cost of an inch of wet going, value: 2, unit: '"'}
  swim_score: {label: Score to escape deep water, value: 3}
  mist_range: {label: Sea mist, value: 12, unit: '"'}
  lure_distance: {label: Lure, value: 4, unit: '"'}
  aid_range: {label: Range of Pack master and Punt, value: 6, unit: '"'}
  longest_range: {label: Longest shot, formula: =max(w.range for w in weapons if w.range != None), unit: '"'}

  sure_miss: {label: Die that never hits or wounds, value: 1}
  sure_hit: {label: Die that always hits or wounds, value: 6}
  battered_share: {label: Share of its wounds left to a battered unit, value: 50%}

  hold_range: {label: Hold, value: 3, unit: '"'}
  leader_prize: {label: Victory points for the enemy Leader, value: 2}
  trap_prize: {label: Victory points for a trap, value: 1}
  trap_spacing: {label: Distance between traps, value: 12, unit: '"'}
  bell_prize: {label: Victory points for bearing the bell, value: 1}
  bell_home_prize: {label: Victory points for bringing the bell home, value: 4}
  bell_score: {label: Score to raise the bell, value: 4}
  sluice_prize: {label: Victory points for the sluice, value: 1}
  landing_prize: {label: Victory points for a unit on the far landing, value: 2}
  landing_side: {label: Side of a landing, value: 10, unit: '"'}

# `playaid check` fails when one of these stops being true. Change or delete them as the game becomes yours.
examples:
  - says: Each sample warband in tables/samples.csv fits the budget
    formula: =all(sample(side=faction).points <= budget for faction in factions)
    is: yes
  - says: The Wardens’ sample warband keeps to the other limits
    formula: =sample(side="wardens").keeps_limits
    is: yes
  - says: The Drowned’s sample warband keeps to the other limits
    formula: =sample(side="drowned").keeps_limits
    is: yes
  - says: The reeve carries two pistols
    formula: =times(units["reeve"].arms, "pistol")
    is: 2
  - says: A harpoon goes straight through mail
    formula: =attack(attacker="eelers", weapon="harpoon", target="pikes", protection="mail").to_save
    is: 7
  - says: One aimed die from a fowler slays a thrall three times in eight
    formula: =attack(attacker="fowlers", weapon="fowling", attacks=1, reroll="misses", target="thralls").kill
    is: 3/8

rulings:
  - rule: wisp
    question: May I lure a unit into a creek just before high water?
    answer: Yes. That is what wisps are for.
  - rule: fighting
    question: Does a unit that has already activated strike back?
    answer: Yes, each time that it is attacked. Striking back is not an action.
  - rule: fighting
    question: My unit is engaged with two enemies. Whom does it fight?
    answer: Choose one. Only that one strikes back.
  - rule: shooting
    question: The reeve fires both pistols. How many actions does it take to reload them?
    answer: One. A unit has only one Unloaded token, however many guns it carries.

documents:
  rulebook: {kind: rulebook, text: [rules.md, scenarios.md, warbands.md]}
  quick-reference: {kind: sheet, title: Quick reference, text: [sheet.md], sides: 1}
  unit-cards:
    kind: cards
    title: Datasheets
    table: units
    layout: datasheet
    size: 3.5 x 5 in
    type_size: 9
    colour: colour
    stats: [move, shoot, fight, grit, nerve]
    body: [arms, traits]
    back: {heading: '=faction.name if faction != None else "For hire"', picture: "figures/backs/{side}.svg"}
  tide-cards:
    kind: cards
    title: Tide cards
    table: tides
    layout: full-art
    picture: figures/tides/{id}.svg
    corner: =position
    body: effect
    details: [marsh, creek]
  tokens:
    kind: counters
    title: Tokens
    table: tokens
    shape: round
    size: 22
    colour: colour
    picture: figures/icons/{id}.svg
  range-ruler:
    kind: rulers
    title: Range ruler
    length: longest_range
    per_cm: =1 / 2.54
    copies: 2
    step: 1
    marks: [melee_range, hold_range, mist_range]
    rule: measuring
  roster: {kind: roster, title: Warband roster, army: warband}
  army-builder:
    kind: workbook
    title: Army builder
    description: Build a warband and see whether it is legal, then try its attacks before you risk them.
    sheets: [warband, attack, nerve_test]
