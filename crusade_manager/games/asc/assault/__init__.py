"""An assault on a hive ship: the campaign of Advanced Space Crusade."""
