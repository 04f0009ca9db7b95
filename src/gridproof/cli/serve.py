"""`gridproof serve`: the local page."""

import socket
import sys
import webbrowser
from argparse import ArgumentParser, Namespace
from threading import Thread

from gridproof.cli.limits import limits_of
from gridproof.cli.options import add_flag
from gridproof.core.status import Status
from gridproof.system.terminal import is_terminal
from gridproof.utilities.errors import UsageError


def add_options(parser: ArgumentParser, name: str) -> None:
    # The limits are for each request, in seconds and megabytes.
    parser.set_defaults(keeps_limits_itself=True, time_limit=10, memory_limit=1024)
    purpose = "on 127.0.0.1; 0 takes a free one (default: 8765)"
    parser.add_argument("--port", type=int, default=8765, metavar="N", help=purpose)
    add_flag(parser, "--no-browser", "only print the address")


def run(options: Namespace) -> Status:
    try:
        from gridproof.web import server
    except ModuleNotFoundError as error:
        advice = "the page needs the extra 'web': pip install '.[web]'"
        raise UsageError(f"{error.name} is missing; {advice}") from None
    try:
        listener = socket.create_server(("127.0.0.1", options.port))
    except (OSError, OverflowError) as error:
        raise UsageError(f"port {options.port} cannot be used ({error}); give another with --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an ACK
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"

    def announce() -> None:
        print(f"The page is at {address} (Ctrl-C stops it)", flush=True)
        if is_terminal(sys.stdout) and not options.no_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with listener:
        server.run(listener, limits_of(options), announce)
    return Status.OK
