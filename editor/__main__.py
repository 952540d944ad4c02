"""`python -m editor` is the `tilewright` command."""

import sys

from editor.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
