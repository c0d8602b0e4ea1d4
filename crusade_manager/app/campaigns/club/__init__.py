"""One organiser and many copies of a league, with no server.

The organiser's side: `copies.export_copy` writes a player's copy, and the `inbox` takes what comes
back. `deliveries` reads it, and `review` works out what fits.

The player's side: `outbox` has the changes that wait, `sending` writes them, and
`copies.update_copy` takes a newer copy. `losses` says what an import would replace.

Accepting a proposal and replaying one after an update both go through `applying.effect_in`. The
proposals themselves are in `league/proposals/`.
"""
