# The three rolls of an attack. The rulebook's examples and the workbook's form both come from here.
title: Attack
help: Choose who attacks whom, and see what the dice are likely to do.
rule: rolls
inputs:
  attacker: {type: units, default: fowlers}
  weapon: {type: weapons, default: fowling}
  attacks: {type: integer, label: Dice to hit, default: 12, min: 1, max: 30, help: The weapon’s Dice for each model.}
  reroll: {type: rerolls, label: Re-roll to hit, default: none}
  situation: {type: [hit_modifiers], default: []}
  target: {type: units, default: thralls}
  protection: {type: upgrades, label: Target’s option, optional: yes, help: Any shields or armour that it bought.}
outputs:
  skill: {hidden: yes, formula: =attacker.fight if weapon.range == None or attacker.shoot == None else attacker.shoot}
  armour:
    hidden: yes
    formula: =max(rating(target.traits, "armour"), 0 if protection == None else rating(protection.grants, "armour"))
  to_hit:
    label: Score to hit
    formula: =max(sure_miss + 1, min(sure_hit, skill - sum(m.bonus for m in situation)))
  to_wound:
    label: Score to wound
    formula: =max(sure_miss + 1, min(sure_hit, target.grit - weapon.bite))
  to_save:
    label: Score to save (7 is no save)
    formula: =7 if armour == 0 else min(7, armour + rating(weapon.traits, "pierce"))
  hits:
    label: Hits, on average
    formula: =round(mean(dice(f"{attacks}d6>={to_hit}", reroll=reroll.id)), 1)
  wounds:
    label: Wounds after armour, on average
    formula: >-
      =round(mean(dice(f"{attacks}d6>={to_hit}", reroll=reroll.id)
      .then(f"d6>={to_wound}").unless(f"d6>={to_save}")), 1)
  kill:
    label: Chance to slay at least one model
    formula: >-
      =chance(dice(f"{attacks}d6>={to_hit}", reroll=reroll.id)
      .then(f"d6>={to_wound}").unless(f"d6>={to_save}") >= target.wounds)
warnings:
  - when: =weapon.range != None and attacker.shoot == None
    say: "{{ attacker }} cannot shoot, so this uses the Fight score."
