"""The server behind the page: whom it answers, what it refuses, and how much work it takes on."""

import base64
import http.client
import json
import subprocess
from urllib.parse import urlsplit

import pytest
import samples
from oracles import ROOT
from processes import (
    GRIDPROOF,
    descendants_of,
    is_running,
    press_ctrl_c,
    spawned_by,
    started,
    wait_until,
)
from systems import ON_WINDOWS

ROOKS = {"puzzle": samples.rooks(2).data()}


def send(server, path, request=None, **headers):
    """Send a GET, or a POST of bytes or JSON, and return the open connection. In a header, _ stands for -."""
    connection = http.client.HTTPConnection(urlsplit(server.address).netloc)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers.setdefault("Content-Type", "application/json")
    if request is None:
        connection.request("GET", path, headers=headers)
    else:
        body = request if isinstance(request, bytes) else json.dumps(request)
        connection.request("POST", path, body, headers)
    return connection


def ask(*arguments, **headers):
    """Send a request, and return the status and the content of the response."""
    connection = send(*arguments, **headers)
    response = connection.getresponse()
    content = response.read()
    connection.close()
    return response.status, json.loads(content) if "json" in response.headers["content-type"] else content


def working_processes(server):
    """Return the ids of the processes that work on requests."""
    if ON_WINDOWS:
        return spawned_by(server.pid)[1:]  # one process waits for the next request
    # They are the fork server's children.
    return [pid for child in descendants_of(server.pid) for pid in descendants_of(child) if is_running(pid)]


def test_only_the_page_itself_is_answered(server):
    assert server.address.startswith("http://127.0.0.1:")
    assert ask(server, "/api/check", ROOKS, Origin=server.address[:-1])[1]["verdict"] == "multiple"
    for headers in (
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ):
        assert ask(server, "/api/check", ROOKS, **headers)[0] == ask(server, "/", **headers)[0] == 403
    assert ask(server, "/api/check", ROOKS, Content_Type="text/plain")[0] == 415


def test_no_file_is_read_by_a_name_in_a_request(server):
    name = str(ROOT / "puzzles" / "nonograms" / "heart.non")
    assert ask(server, "/api/check", {"puzzle": name})[0] == 400
    assert ask(server, "/api/open", {"content": base64.b64encode(name.encode()).decode()})[0] == 400
    assert ask(server, "/../server.py")[0] == 404


@pytest.mark.parametrize(
    ("name", "request_", "status", "cause"),
    [
        ("check", b"[", 400, "Expecting value"),
        ("check", {}, 400, "lacks 'puzzle'"),
        ("check", {"puzzle": samples.rooks(101).data()}, 400, "100 cells a side"),
        ("repair", ROOKS | {"grade": "hard"}, 400, "the grade must be"),
        ("export", ROOKS | {"format": "doc"}, 400, "the format must be"),
        ("prove", ROOKS, 404, "the operations are"),
    ],
)
def test_a_bad_request_gets_its_cause(server, name, request_, status, cause):
    answer = ask(server, f"/api/{name}", request_)
    assert answer[0] == status
    assert cause in answer[1]["error"]


def test_a_large_request_is_refused_unread(server):
    assert ask(server, "/api/check", b"{}", Content_Length=str(2**30))[0] == 413


def test_work_is_capped_and_ends_when_its_caller_hangs_up(server, rng):
    wait_until(lambda: not working_processes(server))
    hopeless = {"puzzle": samples.hopeless(rng).data()}
    callers = [send(server, "/api/check", hopeless) for _ in range(8)]
    wait_until(lambda: len(working_processes(server)) == 8)
    assert ask(server, "/api/check", ROOKS)[0] == 429
    callers.pop().close()
    wait_until(lambda: len(working_processes(server)) == 7)
    assert ask(server, "/api/check", ROOKS)[0] == 200
    for caller in callers:
        caller.close()
    wait_until(lambda: not working_processes(server))


def test_the_time_limit_and_a_busy_port(cli, rng):
    with started(
        *GRIDPROOF, "serve", "--port", 0, "--time-limit", 0.2, stdout=subprocess.PIPE, text=True
    ) as server:
        server.address = server.stdout.readline().split()[4]
        answer = ask(server, "/api/check", {"puzzle": samples.hopeless(rng).data()})[1]
        run = cli("serve", "--port", urlsplit(server.address).port)
    assert (answer["verdict"], answer["reason"]) == ("undecided", "the time limit of 0.2 s was reached")
    assert run.status == 2
    assert "give another with --port" in run.err


def test_ctrl_c_ends_the_server_and_its_work(rng):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with started(*GRIDPROOF, "serve", "--port", 0, **pipes, text=True) as server:
        server.address = server.stdout.readline().split()[4]
        wait_until(lambda: not working_processes(server))
        caller = send(server, "/api/check", {"puzzle": samples.hopeless(rng).data()})
        wait_until(lambda: working_processes(server))
        workers = working_processes(server)
        assert ask(server, "/")[0] == 200
        press_ctrl_c(server)
        assert (server.communicate(timeout=60)[1], server.returncode) == ("gridproof: interrupted\n", 130)
        caller.close()
    wait_until(lambda: not any(map(is_running, workers)))
