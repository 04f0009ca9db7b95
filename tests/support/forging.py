"""Forging a certificate for a moment."""

import json

import pytest

from gridproof import CertificateError, verify


def rejected(folder, **files):
    """The part that `verify` blames once these changes are made to the JSON files."""
    originals = {name: (folder / f"{name}.json").read_text() for name in files}
    for name, changes in files.items():
        (folder / f"{name}.json").write_text(json.dumps(json.loads(originals[name]) | changes))
    with pytest.raises(CertificateError) as caught:
        verify(folder)
    for name, text in originals.items():
        (folder / f"{name}.json").write_text(text)
    return caught.value.part
