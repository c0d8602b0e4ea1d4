"""The Lists screen: the library of lists, and one of them open in the builder."""
