"""What the four games share. Pure: no toolkit, no database, no clock, no global randomness."""
