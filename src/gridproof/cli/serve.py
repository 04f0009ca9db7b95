"""`serve`: the local page."""

import socket
import sys
import webbrowser
from argparse import Namespace
from threading import Thread

from gridproof.cli.complaints import UsageError
from gridproof.core.status import Status


def run(options: Namespace) -> Status:
    try:
        from gridproof.web import server
    except ModuleNotFoundError as error:
        raise UsageError(
            f"{error.name} is missing; the page needs the extra 'web': pip install '.[web]'"
        ) from None
    try:
        listener = socket.create_server(("127.0.0.1", options.port))
    except (OSError, OverflowError) as error:
        raise UsageError(f"port {options.port} cannot be used ({error}); give another with --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an ACK
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"

    def announce() -> None:
        print(f"The page is at {address} (Ctrl-C stops it)", flush=True)
        if sys.stdout.isatty() and not options.no_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with listener:
        server.run(listener, options.time_limit, options.memory_limit, announce)
    return Status.OK
