"""An open assault on a hive ship."""
