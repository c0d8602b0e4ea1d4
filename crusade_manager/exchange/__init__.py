"""Lists and packs as files and as text."""
