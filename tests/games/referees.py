"""Two shipped campaigns refereed row by row, as on paper. They share nothing with the games' formulas.

`rules(turn)` gives the numbers in force on that turn.
"""

import csv
import math
from collections import defaultdict
from fractions import Fraction

from support import GAMES, SAMPLES

TERRES_DU_SUD = {
    **{"land_income": 100, "capital_factor": 2, "move_cost": 50, "march_cost": 100, "victory_gold": 1},
    **{"recruit_cost": 2, "replace_cost": 1, "restore_cost": 2, "free_points": 500},
    **{"upkeep_rate": Fraction(1, 2), "pillage_share": Fraction(1, 10)},
}
AN_MIL = {
    **{"margin_prestige": 1, "trophy_prestige": 2, "ban_prestige": -3, "deserters": 2, "siege_loss": 1},
    **{"siege_roll": 5, "garrison_roll": 6, "siege_easing": 1, "capital_recruits": 2, "city_recruits": 1},
}


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


BUILDINGS = {its["id"]: its for its in rows_of(GAMES / "terres-du-sud" / "tables" / "buildings.csv")}
TERRES_DU_SUD |= {f"{id_}.{what}": int(its[what]) for id_, its in BUILDINGS.items() for what in ("price", "income")}


def terres_du_sud(rules):
    """Each player's gold and income."""
    gold, army, lands = defaultdict(lambda: 1000), defaultdict(lambda: 500), {}

    def built(land, now):
        factor = now["capital_factor"] if land["capital"] else 1
        return factor * sum(now[f"{land[chain]}.income"] for chain in ("main", "works") if land.get(chain))

    def income(land, now):
        bare = 0 if land.get("main") else now["land_income"] * (now["capital_factor"] if land["capital"] else 1)
        return bare + built(land, now)

    turn, at_dawn = 0, {}
    for row in rows_of(SAMPLES / "campaigns" / "terres-du-sud" / "journal.csv"):
        if int(row["turn"]) != turn:
            turn, at_dawn = int(row["turn"]), dict(gold)
        now, player, deed, amount = rules(turn), row["player"], row["action"], int(row["amount"] or 0)
        land, held = lands.get(row["territory"]), [its for its in lands.values() if its["holder"] == player]
        rates = {deed: -now[f"{deed}_cost"] for deed in ("recruit", "replace", "restore", "move", "march")}
        gold[player] += amount * (rates | {"victory": now["victory_gold"], "pay": -1, "adjustment": 1}).get(deed, 0)
        army[player] += amount * {"recruit": 1, "replace": 1, "losses": -1, "disband": -1}.get(deed, 0)
        if deed == "settle":
            land = lands[row["territory"]] = {"holder": player, "capital": not held}
        elif deed == "build":
            land[BUILDINGS[row["building"]]["chain"]] = row["building"]
            gold[player] -= now[f"{row['building']}.price"]
        elif deed == "conquer":
            land |= {chain: BUILDINGS[land[chain]]["below"] for chain in ("main", "works", "walls") if land.get(chain)}
        elif deed == "pillage":
            seized = math.floor(now["pillage_share"] * max(0, at_dawn[land["holder"]]))
            prices = sum(now[f"{land[chain]}.price"] for chain in ("main", "works", "walls") if land.get(chain))
            gold[player] += seized + prices + built(land, now)
            gold[land["holder"]] -= seized
        elif deed == "pay":
            gold[row["opponent"]] += amount
        elif deed == "withdraw":
            gold[player], army[player] = 1000, 500
        elif deed == "close":
            gold[player] += sum(income(its, now) for its in held if its["touched"] < turn)
            gold[player] -= math.ceil(
                now["upkeep_rate"] * max(0, army[player] - now["free_points"] * max(1, len(held)))
            )
        if deed in ("conquer", "cede"):
            land |= {"holder": row["opponent"] or player, "capital": False}
        if deed in ("pillage", "abandon"):
            del lands[row["territory"]]
        elif land:
            land["touched"] = turn
    incomes = {name: sum(income(its, now) for its in lands.values() if its["holder"] == name) for name in gold}
    return {name: {"gold": gold[name], "income": incomes[name]} for name in gold}


def an_mil(rules):
    """Each player's prestige, army and cities."""
    tables, campaign = GAMES / "an-mil" / "tables", SAMPLES / "campaigns" / "an-mil"
    names = {its["id"]: its["name"] for its in rows_of(tables / "nations.csv")}
    holders = {its["name"]: names[its["nation"]] for its in rows_of(tables / "cities.csv")}
    capitals = {its["name"]: holders[its["name"]] for its in rows_of(tables / "cities.csv") if its["capital"] == "yes"}
    prestige, army, sieges = defaultdict(int), defaultdict(lambda: 12), {}
    for row in rows_of(campaign / "journal.csv"):
        year, season = int(row["year"]), ["spring", "summer", "autumn", "winter"].index(row["season"])
        now, player, other, act, city = rules(year), row["player"], row["opponent"], row["action"], row["city"]
        roll, killed, lost = (int(row[name] or 0) for name in ("roll", "killed", "lost"))
        falls = act == "battle" and city and holders[city] == other
        if act == "excommunication" or (act == "event" and roll == 7):
            prestige[player] += now["ban_prestige"]
        elif act == "adjustment":
            prestige[player] += int(row["amount"])
        elif act in ("battle", "invasion"):
            routs = bool(row["general"]) + bool(row["camp"])
            prestige[player] += now["margin_prestige"] * max(0, killed - lost)
            prestige[player] += now["trophy_prestige"] * (routs + bool(row["bua"]))
            army[other] = max(0, army[other] - killed - now["deserters"] * routs)
        elif act == "siege":
            before = sieges.get((player, city, year, season - 1), 0)
            falls = roll >= now["garrison_roll" if row["garrison"] else "siege_roll"] - now["siege_easing"] * before
            if not falls:
                sieges[player, city, year, season], lost = before + 1, now["siege_loss"]
            elif row["garrison"]:
                army[holders[city]] = 0
        elif act == "winter" and (cities := list(holders.values()).count(player)):
            army[player] = min(12, army[player] + now["capital_recruits"] + now["city_recruits"] * (cities - 1))
        elif act in ("revolt", "cede"):
            holders[city] = other
        if act != "invasion":
            army[player] = max(0, army[player] - lost)
        if falls and capitals.get(city, "no one") != holders[city]:
            holders[city] = player
    return {
        name: {"prestige": prestige[name], "army": army[name], "cities": list(holders.values()).count(name)}
        for name in (its["nation"] for its in rows_of(campaign / "players.csv"))
    }
