"""Reading a certificate whose files are huge or endless."""

import gzip
import os
import tracemalloc

import pytest
import samples
from systems import needs_a_fifo

from gridproof import CertificateError, Undecided, prove, verify


@pytest.fixture
def certificate(tmp_path):
    """The folder of a true certificate with a compressed proof."""
    prove(samples.dom(4), tmp_path, compact=True)
    return tmp_path


def megabytes_of(word, megabytes):
    """Return a gzip file that repeats a word of two bytes. Compressed files can be joined end to end."""
    return gzip.compress(word * 10**6) * (megabytes // 2)


def test_a_proof_with_too_many_lines_is_undecided(certificate):
    (certificate / "proof.drat.gz").write_bytes(megabytes_of(b"c\n", 4000))
    with pytest.raises(Undecided, match="time limit"):
        verify(certificate, time_limit=0.1)


def test_a_proof_with_too_long_a_line_is_refused(certificate):
    (certificate / "proof.drat.gz").write_bytes(megabytes_of(b"1 ", 400))
    with pytest.raises(CertificateError, match="too long"):
        verify(certificate)


@needs_a_fifo
def test_a_pipe_is_not_read(certificate):
    (certificate / "proof.drat.gz").unlink()
    os.mkfifo(certificate / "proof.drat.gz")
    with pytest.raises(CertificateError, match="missing"):
        verify(certificate)


@pytest.mark.parametrize(
    ("name", "word"), [("proof.drat.gz", b"1 "), ("proof.drat.gz", b"cc"), ("solution.json", b"[],")]
)
def test_one_huge_line_is_not_parsed_beyond_the_memory_limit(certificate, name, word):
    if name.endswith(".gz"):
        (certificate / name).write_bytes(megabytes_of(word, 60))
    else:
        (certificate / name).write_bytes(b"[" + word * 2 * 10**6)
    tracemalloc.start()
    try:
        with pytest.raises(Undecided, match="memory limit"):
            verify(certificate, memory_limit=30)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 30 * 2**20


def test_a_line_of_any_length_is_read_whole(tmp_path, monkeypatch):
    prove(samples.dom(4), tmp_path)
    for chunk_length in range(1, 12):
        monkeypatch.setattr("gridproof.verifier.folder._CHUNK_LENGTH", chunk_length)
        assert verify(tmp_path) == "the solution is unique"
