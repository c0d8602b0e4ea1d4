"""Leagues: sides that keep their figures from game to game, and a table of standings.

`facts` is what the journal stores, and `fold` turns those facts into the `state`. `rosters`,
`fixtures`, `results` and `season` run a game's rules (its `options`) once and return a fact.
`lineups` says who is to take the field in a game, and `participants` who did.

Growth has the same parts. `growth_terms` and `tables` are what the organiser agrees, `growth_facts`
is what is stored, and `fold_growth` folds it. `aftermath` adds scars, experience and income to a
result; `experience`, `outcomes`, `treasury` and `underdog` hold the rules. `term_sets` carries
terms from one league to another, and `term_checks` refuses impossible ones.

So has the map: `map_facts` and `fold_map`. `maps` makes one with `map_generator`, `conquest` says
what a game is fought for, and `boons` what a territory does for its owner. `map_edits` changes a
map, `map_drawing` describes its picture, and `map_story` tells its past and prints it.

`bots` holds the decisions of a side that the app runs, and `solo` leads one person through a
season against them.

`proposals` holds what a player's copy may add, and reads it back as choices for the organiser.

`side_effects` tells whoever adds a fact what else it has changed.

`rounds` groups the games and says what to do next. `chronicle` tells the whole history in words,
and `story` one season of it, for the `report`. `briefing` is the sheet for one game.

To add a kind of fact:

1. In `facts.py`, declare a struct with a new tag, and add it to `Fact`.
2. In `fold.py`, give it a case in `apply` (mypy fails until you do), and raise `FOLD`'s `format`.
3. In `chronicle.py`, give it a case in `_lines`, if its label does not say enough.
4. In `app/campaigns/league/controller.py`, write the method that adds it, for a tab to call.
"""
