"""Proposals: what a player chose in a copy of a league, for the organiser to accept or decline.

A player's copy holds ordinary facts after the organiser's lines. `permissions` says which those may
be, and `reading` turns each into one of the `choices`. `names` finds the same side or figure in
another journal. `commands` and, for a game, `games` run the ordinary command for a choice.

To add a kind of choice, declare it in `choices.py`, allow its fact in `permissions.py`, and give it
a case in `reading.py` and in `commands.py`.
"""
