"""What a side that the app runs decides: `musters` before a game, `casualties` as it is recorded,
and `upkeep` after it, for which `spending` chooses the recruits and the gear.

Each decision is a function of the league and a seed, and becomes an ordinary fact through the
ordinary checks. Battles are fought above this package, in `app/campaigns/league/bot_games.py`.
"""
