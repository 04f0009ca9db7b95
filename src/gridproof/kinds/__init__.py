"""The built-in kinds of puzzle, with a folder for each.

The rest of gridproof sees only the `kind.py` of a folder, which imports the other modules when they are
needed. `clicks` is not a kind of its own: it holds what `mudcraft` and `lightsout` share.
"""

import gridproof.core.kernel  # noqa: F401  (if there is no kernel, it makes importing that raise KernelMissing)
