"""A plugin of pytest that lets the suite run where there is no kernel, or with GRIDPROOF_KERNEL=off.

A test is then skipped if it has the mark `needs_kernel`, or if it fails after gridproof has said that the
work needs the kernel. The mark is for the tests that only assume the kernel, by its speed or its engine's
name, or that meet the refusal in another process. A test with the mark `without_kernel` is never excused.
"""

import pytest

from gridproof.core.kernel import HAS_KERNEL, KernelMissing

REASON = "it needs the C++ kernel"

refusals = []  # the KernelMissing errors that were made during the current test, or import of a test file


def pytest_configure(config):
    config.addinivalue_line("markers", "needs_kernel: skipped if there is no C++ kernel")
    config.addinivalue_line("markers", "without_kernel: in the quick set that must pass without the kernel")
    KernelMissing.__init__ = init_and_record


def init_and_record(error, reason):
    super(KernelMissing, error).__init__(reason)
    refusals.append(reason)


def pytest_runtest_setup(item):
    refusals.clear()
    if not HAS_KERNEL and item.get_closest_marker("needs_kernel"):
        pytest.skip(REASON)


def skip_if_refused(report, node):
    if report.failed and refusals:
        report.outcome = "skipped"
        report.longrepr = (str(node.path), 1, REASON)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    refusals.clear()
    report = yield
    skip_if_refused(report, collector)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if not item.get_closest_marker("without_kernel"):
        skip_if_refused(report, item)
    return report
