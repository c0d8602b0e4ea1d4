"""Lists in and out of the window: files, the clipboard, and the review of an import."""
