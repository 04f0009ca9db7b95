"""Which gridproof this is. Many commits share a version number, so the source code itself is hashed."""

import os
from functools import cache
from hashlib import blake2b
from importlib import metadata
from pathlib import Path

from gridproof import _kernel


@cache
def build_id() -> str:
    package, digest = Path(__file__).parents[1], blake2b(_kernel.SOURCE_HASH.encode(), digest_size=6)
    # In a checkout, models/ and encoders/ are links.
    paths = (Path(folder, name) for folder, _, names in os.walk(package, followlinks=True) for name in names)
    for path in sorted(path for path in paths if path.suffix in (".py", ".cpp")):
        digest.update(path.relative_to(package).as_posix().encode() + path.read_bytes())
    return f"{metadata.version('gridproof')}+{digest.hexdigest()}"
