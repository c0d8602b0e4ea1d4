"""Where the bundled program starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    # A forecast's workers are this same program, started again.
    multiprocessing.freeze_support()
    from crusade_manager.cli import main

    sys.exit(main())
