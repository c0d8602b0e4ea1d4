"""Use cases. The only code that writes to the library."""
