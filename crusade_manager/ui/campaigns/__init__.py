"""The Campaigns screen, and a folder of pages for each kind of campaign."""
