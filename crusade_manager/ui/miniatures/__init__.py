"""The Miniatures screen: the shelf, one miniature, and lists built from what is owned."""
