"""``python -m crusade_manager``."""

import sys

from crusade_manager.cli import main

if __name__ == "__main__":
    sys.exit(main())
