"""The checks of .ci/notebooks, which gives its scratch folder and the lake."""

import contextlib
import difflib
import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import nbformat
import psutil

SCRATCH = Path(sys.argv[1])
COMMAND = ["./jitlake", "notebook", "--lake", sys.argv[2]]
PATIENCE_SECONDS = 180


def shown(notebook: Path) -> list[str]:
    """The words and figures of a notebook's outputs, without markup or style."""
    outputs = [output for cell in nbformat.read(notebook, 4).cells for output in cell.get("outputs", [])]
    text = "\n".join(o.get("text") or o.data.get("text/html") or o.data["text/plain"] for o in outputs)
    return [piece.strip() for piece in re.split(r"(?s)<style>.*?</style>|<[^>]*>|\n", text) if piece.strip()]


def outputs_are_current() -> None:
    for committed in sorted(Path("notebooks").glob("*.ipynb")):
        changes = list(difflib.unified_diff(shown(committed), shown(SCRATCH / "run" / committed.name), lineterm=""))
        assert not changes, "\n".join([f"{committed} is stale; run .ci/notebooks --update", *changes[:40]])


def an_error_fails_the_command() -> None:
    broken = SCRATCH / "broken [1].ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell('Jitlake.open().run("nothing")')]), broken)
    before = broken.read_bytes()
    run = subprocess.run([*COMMAND, "--execute", broken], capture_output=True, text=True, check=False)
    assert run.returncode == 1 and "there is no job 'nothing'" in run.stderr, run.stderr
    assert broken.read_bytes() == before


def wait_for(what: str, probe):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := probe()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.2)
    return found


def ask(url: str, body: bytes | None = None) -> tuple[int, str]:
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, body) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as refusal:
        return refusal.code, ""


def listening(processes: list[psutil.Process]) -> list[str]:
    sockets = []
    for process in processes:
        # The kernel's launcher starts commands that are over at once.
        with contextlib.suppress(psutil.NoSuchProcess):
            sockets += process.net_connections()
    return [socket.laddr.ip.removeprefix("::ffff:") for socket in sockets if socket.status == psutil.CONN_LISTEN]


def is_running(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def the_server_is_private_and_ends_with_the_command(ending: signal.Signals) -> None:
    # A user's settings must not turn the token off.
    settings = Path(os.environ["JUPYTER_CONFIG_DIR"])
    settings.mkdir(exist_ok=True)
    for name in ("jupyter_server_config.py", "jupyter_lab_config.py"):
        (settings / name).write_text("c.ServerApp.token = ''\nc.IdentityProvider.token = ''\n")
    log = SCRATCH / "server.log"
    with log.open("w") as out:
        arguments = [*COMMAND, "--no-browser", "--dir", SCRATCH / "served"]
        command = psutil.Popen(arguments, stdout=out, stderr=out, start_new_session=True)
    try:
        address = r"(http://127\.0\.0\.1:\d+)/lab(\?token=\w*|\n)"
        found = wait_for("the address", lambda: command.poll() is not None or re.search(address, log.read_text()))
        assert command.poll() is None, "the command ended"
        server, token = found[1], found[2].strip()
        assert ask(f"{server}/api/contents")[0] == 403, "the server needs no token"
        served = json.loads(ask(f"{server}/api/contents{token}")[1])["content"]
        assert sorted(file["name"] for file in served) == sorted(file.name for file in Path("notebooks").glob("*.ipynb"))
        assert json.loads(ask(f"{server}/lab/api/news{token}")[1]) == {"news": []}
        assert '"can_install": false' in ask(f"{server}/lab{token}")[1]
        assert json.loads(ask(f"{server}/api/kernels{token}", b"{}")[1])["name"] == "java"
        wait_for("the server's port and the kernel's five", lambda: len(listening(command.children(True))) >= 6)
        family = command.children(True)
        assert set(listening(family)) == {"127.0.0.1"}, listening(family)
        # Ctrl-C reaches the whole group of processes.
        (os.killpg if ending == signal.SIGINT else os.kill)(command.pid, ending)
        wait_for(f"all processes to end after {ending.name}", lambda: not any(map(is_running, family)))
        command.wait()
        assert "Shutting down 1 kernel" in log.read_text() and "jitlake:" not in log.read_text()
    except BaseException:
        print(log.read_text(), file=sys.stderr)
        raise
    finally:
        if command.poll() is None:
            command.terminate()
        command.wait()


signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it, and so would its children.
outputs_are_current()
an_error_fails_the_command()
the_server_is_private_and_ends_with_the_command(signal.SIGINT)
the_server_is_private_and_ends_with_the_command(signal.SIGKILL)
print("The notebooks are current, and the server is private.")
