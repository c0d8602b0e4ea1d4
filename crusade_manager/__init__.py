"""Crusade Manager.

The supported interface is the ``crusade-manager`` command, with its files and its JSON. Apart from
``__version__``, every module in this package is private and may change in any release.
"""

__version__ = "0.2.0"
__all__ = ["__version__"]
