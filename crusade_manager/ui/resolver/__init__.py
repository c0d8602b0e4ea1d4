"""The Resolver screen: odds and dice for one attack, duels, and match-up grids."""
