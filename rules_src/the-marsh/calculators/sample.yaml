# Holds a faction's sample warband to armies/warband.yaml, whose limits are the rows of `warband_limits`.
title: Sample warband
rule: raising
inputs:
  side: factions
outputs:
  points: =sum(s.points for s in samples if s.faction == side)
  leaders: =count(s for s in samples if s.faction == side and s.unit.category == "Leader")
  monsters: =count(s for s in samples if s.faction == side and s.unit.category == "Monster")
  troop_points: =sum(s.points for s in samples if s.faction == side and s.unit.category == "Troops")
  hero_points: =sum(s.points for s in samples if s.faction == side and s.unit.category == "Hero")
  hags: =count(s for s in samples if s.faction == side and s.unit == "hag")
  shooters: =sum(s.models for s in samples if s.faction == side and s.unit in ["fowlers", "eelers"])
  banners: =count(s for s in samples if s.faction == side and "banner" in s.options)
  has_hounds: =any(s.unit == "hounds" for s in samples if s.faction == side)
  has_huntsman: =any(s.unit == "huntsman" for s in samples if s.faction == side)
  keeps_limits: >-
    =warband_limits["Leader"].low <= leaders <= warband_limits["Leader"].high
    and troop_points >= warband_limits["Troops"].low
    and hero_points <= warband_limits["Hero"].high
    and monsters <= warband_limits["Monster"].high
    and hags <= warband_limits["Bog hag"].high
    and shooters <= warband_limits["Fowlers and Eel catchers"].high
    and banners <= warband_limits["Banner"].high
    and (has_huntsman or not has_hounds)
    and all(s.is_legal for s in samples if s.faction == side)
