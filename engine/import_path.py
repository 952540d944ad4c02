"""`python -m engine` puts the working folder first on the import path. Importing this takes it off again.

That folder may be a stranger's project, and the package loads its libraries before `__main__` runs.
"""

import os
import sys

# While Python looks for the module of -m, "-m" stands in the place of its name.
if sys.argv[:1] == ["-m"] and not sys.flags.safe_path:
    _module = sys.orig_argv[-len(sys.argv)]
    _is_ours = _module == "engine" or (_module.startswith("-") and _module.endswith("mengine"))
    if _is_ours and sys.path[0] != os.path.dirname(os.path.dirname(__file__)):
        del sys.path[0]
