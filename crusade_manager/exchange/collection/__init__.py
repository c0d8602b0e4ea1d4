"""The collection of miniatures as a spreadsheet."""
