"""BattleScribe's catalogues, game systems and rosters, from version 1.15 on."""
