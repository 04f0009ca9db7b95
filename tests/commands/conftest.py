"""The fixtures that the tests of several commands share."""

import pytest
import samples

from gridproof import Mudcraft, save


@pytest.fixture
def site(tmp_path):
    """A folder of five published puzzles. Two files have the same name, and two puzzles are the same."""
    save(samples.rooks(2), tmp_path / "site" / "a.non")
    save(samples.dom(3), tmp_path / "site" / "more" / "a.non")
    save([Mudcraft(10), Mudcraft(1, 2), Mudcraft(10)], tmp_path / "site" / "maps.jsonl")
    return tmp_path / "site"
