"""The words that playaid itself puts in a workbook."""

from collections.abc import Mapping

from playaid.content.labels import in_language

_WORDS = {
    "guide": ("How to use", "Mode d’emploi"),
    "steps": (
        "Type only in the yellow cells, or pick from their lists. Everything else is worked out for you.\n"
        "To tick a cell, type x. To take something back, select its yellow cells and press Delete.\n"
        "A remark appears beside whatever is missing, wrong or against the rules. A row that is against the rules "
        "still counts: the referee has the last word.\n"
        "To try a house rule, change a blue cell on one of the rules sheets. The results follow.\n"
        "The formulas are protected against slips, with no password. There is no macro.",
        "Ne remplissez que les cases jaunes, ou choisissez dans leurs listes. Tout le reste se calcule.\n"
        "Pour cocher une case, tapez x. Pour annuler une saisie, sélectionnez ses cases jaunes et appuyez sur Suppr.\n"
        "Une remarque signale ce qui manque, ce qui est mal saisi ou contraire aux règles. Une ligne contraire aux "
        "règles compte quand même : l’arbitre a le dernier mot.\n"
        "Pour essayer une règle maison, changez une case bleue des feuilles de règles. Les résultats suivent.\n"
        "Les formules sont protégées des fausses manœuvres, sans mot de passe. Il n’y a aucune macro.",
    ),
    "colours": ("Colours", "Couleurs"),
    "input": ("Yours to fill in", "À vous de remplir"),
    "computed": ("Worked out for you", "Calculé pour vous"),
    "rule": ("A rule that you may change", "Une règle modifiable"),
    "sheets": ("Sheets", "Feuilles"),
    "rules sheets": ("Rules sheets", "Feuilles de règles"),
    "is form": ("Fill in the form, and read the results below it.", "Remplissez le formulaire, lisez les résultats."),
    "is rows": ("Fill in one row at a time: there are {}.", "Remplissez ligne à ligne : il y en a {}."),
    "is cells": ("Fill in the yellow cells.", "Remplissez les cases jaunes."),
    "is results": ("Results only: nothing to type.", "Des résultats : rien à saisir."),
    "is chart": ("A chart, which follows what you enter.", "Un graphique, qui suit vos saisies."),
    "settings": ("Settings", "Réglages"),
    "values": ("Values", "Valeurs"),
    "value": ("Value", "Valeur"),
    "dice": ("Dice", "Dés"),
    "chart data": ("Chart data", "Données du graphique"),
    "inputs": ("To fill in", "À remplir"),
    "outputs": ("Results", "Résultats"),
    "remarks": ("Remarks", "Remarques"),
    "in play": ("In play", "En jeu"),
    "from": ("from", "de"),
    "to": ("to", "à"),
    "pick": ("Pick from the list.", "Choisissez dans la liste."),
    "tick": ("Type x to tick.", "Tapez x pour cocher."),
    "whole": ("A whole number", "Un nombre entier"),
    "number": ("A number", "Un nombre"),
    "date": ("A date", "Une date"),
    "between": (" from {} to {}", " de {} à {}"),
    "at least": (", at least {}", ", au moins {}"),
    "at most": (", at most {}", ", au plus {}"),
    "blank means": ("Left blank: {}.", "Si la case est vide : {}."),
    "optional": ("It may stay blank.", "Peut rester vide."),
    "missing": ("Fill in: ", "À remplir : "),
    "invalid": ("Not understood, or out of limits: ", "Non reconnu ou hors limites : "),
    "repeated": ("This name is already in a row above.", "Ce nom figure déjà plus haut."),
    "failed": (
        "A cell marked ⚠ cannot be worked out: something that it needs is blank or wrong.",
        "Calcul impossible (⚠) : une case nécessaire est vide ou incorrecte.",
    ),
    "banner rows": (
        "“{}”: rows to complete or correct, which the results leave out: ",
        "« {} » : lignes à compléter ou à corriger, dont les résultats ne tiennent pas compte : ",
    ),
    "banner failed": ("“{}”: something cannot be worked out.", "« {} » : un calcul est impossible."),
    "banner inserted": (
        "“{}”: a row has been inserted, so results may be wrong. Remove it, and copy yellow cells down to make room.",
        "« {} » : une ligne a été insérée, ce qui fausse les résultats. Supprimez-la, et recopiez les cases jaunes.",
    ),
    "banner full": (
        "“{}” is full, and what stands below it does not count. playaid build --fill makes a longer one.",
        "« {} » : plus de place, et ce qui dépasse ne compte pas. playaid build --fill l’allonge.",
    ),
}


def workbook_labels(language: str) -> Mapping[str, str]:
    return in_language(_WORDS, language)
