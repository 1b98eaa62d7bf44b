import http.client
import json
import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx2
import ifaddr
import pytest
import uvicorn
from starlette.testclient import TestClient

import tilesense
from tests.support import arguments
from tilesense import jobs
from tilesense.core import MachineError, check_time
from tilesense_cli.server import app, listening

REQUEST = {"id": 7, "position": "table: r4-8\nrack: r6"}
HERE = "http://127.0.0.1"


@pytest.fixture
def client(address):
    with httpx2.Client(base_url=address, trust_env=False, timeout=30) as opened:
        yield opened


def test_the_api_takes_a_batch_line(client):
    reply = client.post("api/solve", json=REQUEST).json()
    assert (reply["id"], reply["played"]) == (7, ["r6"])
    assert client.post("api/check", json=REQUEST | {"answer": "draw"}).json()["verdict"] == "suboptimal"


@pytest.mark.parametrize(
    ("sent", "status", "code"),
    [
        ({"json": REQUEST, "headers": {"Host": "example.test"}}, 403, "foreign-host"),
        ({"json": REQUEST, "headers": {"Origin": "http://example.test"}}, 403, "foreign-origin"),
        ({"json": REQUEST, "headers": {"Origin": "http://127.0.0.1:1"}}, 403, "foreign-origin"),
        ({"content": b"[" * 100_000}, 400, "request-not-json"),
        ({"content": b" " * 600_000}, 413, "request-too-large"),
        ({"json": {"position": "#" * 300_000}}, 422, "input-too-large"),
    ],
    ids=["host", "origin", "other port", "not json", "too large", "past a limit"],
)
def test_refusals_leave_the_server_answering(client, sent, status, code):
    reply = client.post("api/solve", **sent)
    assert reply.status_code == status
    assert reply.json()["error"]["problems"][0]["code"] == code
    assert client.post("api/solve", json=REQUEST).status_code == 200


def test_an_impossible_position(client):
    reply = client.post("api/solve", json={"position": "ann: b7 ? w7"})
    assert (reply.status_code, reply.json()["error"]["kind"]) == (422, "impossible")


def test_only_the_pages_own_files_are_served(client):
    assert [client.get(path).status_code for path in ("app.js", "app.py", "%2e%2e/app.py")] == [200, 404, 404]


def test_a_busy_port(address, call):
    port = urlsplit(address).port
    with pytest.raises(MachineError) as caught:
        listening.run(port, lan=False, browser=False)
    assert arguments(caught.value, "port-in-use") == {"port": port}
    assert call("serve", "--no-browser", "--port", port).status == 2


def test_a_token_is_needed_once():
    client = TestClient(app.make_app("secret"), HERE)
    assert [client.get(path).status_code for path in ("/", "/?token=sécret", "/?token=secret", "/")] == [
        403,
        403,
        200,
        200,
    ]


def test_two_servers_keep_their_tokens_in_a_browser_that_was_closed():
    first, second = (TestClient(app.make_app(f"secret{port}"), f"http://127.0.0.1:{port}") for port in (8001, 8002))
    first.get("/?token=secret8001")
    second.cookies = first.cookies
    second.get("/?token=secret8002")
    second.cookies.jar.clear_session_cookies()
    first.cookies = second.cookies
    assert (first.get("/").status_code, second.get("/").status_code) == (200, 200)


def test_a_browser_without_the_token_is_told_what_to_do():
    reply = TestClient(app.make_app("secret"), HERE).get("/", headers={"Accept": "text/html"})
    assert (reply.status_code, reply.headers["content-type"]) == (403, "text/html; charset=utf-8")
    assert "Scan the QR code" in reply.text
    assert "二维码" in reply.text


def test_a_solve_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(app, "SOLVE_SECONDS", 1e-9)
    reply = TestClient(app.make_app(), HERE).post("/api/solve", json=REQUEST | {"time_limit": 1000})
    assert reply.json()["error"]["kind"] == "limit"


def test_solves_at_once_are_bounded(monkeypatch):
    started, finish = threading.Semaphore(0), threading.Event()
    monkeypatch.setattr(jobs, "run", lambda *_: started.release() or {"done": finish.wait(30)})
    with TestClient(app.make_app(), HERE) as client, ThreadPoolExecutor(app.SOLVES_AT_ONCE) as pool:
        running = [pool.submit(client.post, "/api/solve", json=REQUEST) for _ in range(app.SOLVES_AT_ONCE)]
        assert all(started.acquire(timeout=30) for _ in running)
        statuses = client.post("/api/solve", json=REQUEST).status_code, client.get("/").status_code
        finish.set()
        assert statuses == (429, 200)
        assert all(each.result().json()["done"] for each in running)
        assert client.post("/api/solve", json=REQUEST).status_code == 200


def test_lan_prints_a_token_and_a_qr_code(call, monkeypatch):
    served, listen = [], listening._listen
    monkeypatch.setattr(listening, "_listen", lambda _, port: listen("127.0.0.1", port))
    networks = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7", "virbr0": "192.168.122.1"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in networks.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(listening.uvicorn.Server, "run", lambda running, _: served.append(running.config.app))
    shown = call("serve", "--lan", "--port", "0", "--no-browser").out
    token = re.search(r"\?token=(\S{20,})", shown)[1]
    assert "█" in shown
    assert re.findall(r"http://([0-9.]+)", shown) == ["127.0.0.1", "10.0.0.7", "192.168.122.1", "172.17.0.1"]
    assert [TestClient(served[0], HERE).get(path).status_code for path in ("/", f"/?token={token}")] == [403, 200]


def test_a_huge_time_limit_is_answered(client):
    assert client.post("api/solve", json=REQUEST | {"time_limit": 10**400}).json()["played"] == ["r6"]


def test_a_wrong_path_or_method_gets_json(client):
    replies = [client.get("api/nothing"), client.get("api/solve")]
    assert [reply.status_code for reply in replies] == [404, 405]
    assert {reply.json()["error"]["problems"][0]["code"] for reply in replies} == {"no-such-route"}


def test_connections_send_without_delay():
    with listening._listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_solve_that_is_hung_up_on_stops_and_taps_go_on_beside_it(monkeypatch):
    started, stopped = threading.Semaphore(0), threading.Semaphore(0)

    def endless(*_, **__):
        started.release()
        try:
            while True:
                check_time()
                time.sleep(0.01)
        finally:
            stopped.release()

    monkeypatch.setattr(tilesense, "solve", endless)
    monkeypatch.setattr(app, "SOLVE_SECONDS", 120)
    asked = {"state": {"game": "rummikub", "text": "rack: r1 r2 k13 # never solved"}}
    running = uvicorn.Server(uvicorn.Config(app.make_app(), log_level="warning"))
    with listening._listen("127.0.0.1", 0) as listener, ThreadPoolExecutor(1) as pool:
        pool.submit(running.run, [listener])
        try:
            callers = [http.client.HTTPConnection(*listener.getsockname()) for _ in range(app.SOLVES_AT_ONCE + 1)]
            for caller in callers[1:]:
                caller.request("POST", "/api/page/answer", json.dumps(asked))
                assert started.acquire(timeout=30)
            callers[0].request("POST", "/api/page/screen", json.dumps(asked))
            assert json.load(callers[0].getresponse())["wanted"]
            for caller in callers:
                caller.close()
            assert all(stopped.acquire(timeout=30) for _ in callers[1:])
        finally:
            running.should_exit = True
