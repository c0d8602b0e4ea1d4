"""The rules of play. Each is a small function of a dice source and plain profiles."""

from crusade_manager.core.situations import CombatRules
from crusade_manager.games.iten.combat import matchups
from crusade_manager.games.iten.combat.situations import edits, grit_tests, melee, series, shooting
from crusade_manager.games.iten.combat.situations import hulk as aboard
from crusade_manager.games.iten.combat.situations import movement as moving
from crusade_manager.games.iten.combat.situations import vehicles as driving

RULES = CombatRules(
    situations=(
        *(shooting.shoot, shooting.flame, shooting.grenade),
        *(melee.one_blow, melee.both_blows, melee.split, melee.disengage),
        *(grit_tests.grit_roll, grit_tests.stand, grit_tests.terror),
        *(grit_tests.use_power, shooting.warpfire),
        *(moving.initiative, moving.run, moving.jump),
        *(driving.attack, driving.run_over, driving.ram, driving.crash),
        *(driving.bail_out, driving.explosion),
        *(aboard.breach, aboard.decompression),
        grit_tests.survival,
    ),
    figures=matchups.figures,
    types=matchups.types,
    duel=matchups.duel,
    duel_policy=matchups.DUEL_POLICY,
    measures=matchups.MEASURES,
    carry_over=series.CARRY_OVER,
    edited=edits.edited,
)
