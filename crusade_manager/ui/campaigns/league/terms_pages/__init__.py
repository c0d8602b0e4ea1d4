"""The pages of a league's Terms tab, and the editor of a table."""
