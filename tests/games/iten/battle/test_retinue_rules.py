"""Each retinue's special rule, on the board and in the Resolver, against odds worked by hand."""

from fractions import Fraction

import pytest

from crusade_manager.battle.orders import Order
from crusade_manager.games import GAMES
