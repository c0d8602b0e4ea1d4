"""Widgets that several screens share. All of them show text as it is, never as markup."""
