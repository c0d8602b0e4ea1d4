"""The three panes in which a list is built. They know no game and store nothing."""
