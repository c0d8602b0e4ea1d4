"""The attacks and tests of the resolver: forms over the rules in the parent package."""
