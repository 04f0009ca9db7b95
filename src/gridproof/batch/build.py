"""Which gridproof this is. All machines of a cluster must have the same one."""

import os
from functools import cache
from hashlib import blake2b
from importlib import metadata
from pathlib import Path

from gridproof.utilities import compiled


@cache
def build_id() -> str:
    """Return the version with a hash of the source code, since many commits share a version number."""
    package = Path(__file__).parents[1]
    source_files = [
        Path(folder, name)
        for folder, _, names in os.walk(package, followlinks=True)  # models/ and encoders/ may be links
        for name in names
        if name.endswith((".py", ".cpp"))
    ]
    digest = blake2b(digest_size=6)
    for path in sorted(source_files):
        digest.update(path.relative_to(package).as_posix().encode() + path.read_bytes())
    version = metadata.version("gridproof")
    if not compiled.is_usable("gridproof._kernel"):
        return f"{version}+{digest.hexdigest()} without the kernel"
    from gridproof import _kernel

    digest.update(_kernel.SOURCE_HASH.encode())
    return f"{version}+{digest.hexdigest()}"
