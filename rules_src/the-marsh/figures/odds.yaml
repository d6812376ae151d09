# A bar for each weapon, worked out by calculators/attack.yaml.
shapes:
  - bar: =attack(attacker="ferryman", weapon=weapons[id], attacks=dice, target="pikes", protection="mail").kill
    each: weapons
    colour: green
