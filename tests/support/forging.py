"""Changing a certificate's JSON files, to see what `verify` rejects."""

import json

import pytest

from gridproof import CertificateError, verify


def edit_json(path, **changes):
    """Set some keys of the JSON object in a file."""
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def failed_part(folder):
    """Require `verify` to reject a certificate, and return the part that it blames."""
    with pytest.raises(CertificateError) as caught:
        verify(folder)
    return caught.value.part


def failed_part_after(folder, **changes_by_file):
    """Return the part that `verify` blames after some changes, and then undo them.

    Each keyword names a JSON file, as in `failed_part_after(folder, claim={"count": "3"})`.
    """
    originals = {}
    for name, changes in changes_by_file.items():
        path = folder / f"{name}.json"
        originals[path] = path.read_text()
        edit_json(path, **changes)
    part = failed_part(folder)
    for path, text in originals.items():
        path.write_text(text)
    return part
