"""Which gridproof this is. All machines of a cluster must have the same one."""

from functools import cache
from hashlib import blake2b
from importlib import import_module, metadata
from pathlib import Path

from gridproof.utilities import compiled


@cache
def build_id() -> str:
    """Return the version with a hash of the source code, since many commits share a version number."""
    # In a clone, the models and the encoders lie outside the package's folder.
    sources: dict[str, Path] = {}
    for package in "gridproof", "gridproof.models", "gridproof.encoders":
        folder = Path(str(import_module(package).__file__)).parent
        for path in folder.rglob("*"):
            if path.suffix in (".py", ".cpp"):
                sources["/".join([*package.split("."), *path.relative_to(folder).parts])] = path
    digest = blake2b(digest_size=6)
    for name, path in sorted(sources.items()):
        digest.update(name.encode() + path.read_bytes())
    version = metadata.version("gridproof")
    if not compiled.is_usable("gridproof._kernel"):
        return f"{version}+{digest.hexdigest()} without the kernel"
    from gridproof import _kernel

    digest.update(_kernel.SOURCE_HASH.encode())
    return f"{version}+{digest.hexdigest()}"
