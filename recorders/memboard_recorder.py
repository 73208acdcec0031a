"""Records a memory system's run as a Memboard bundle. Install it with pip or copy this file; it needs only Python 3.9."""

import json
import math
import os
import re
import ssl
import tarfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from itertools import groupby
from pathlib import Path
from typing import Any, Optional, Union
from urllib import request
from urllib.parse import urlencode

Row = dict[str, Any]
Folder = Union[str, Path]


def episodes(folder: Folder) -> Iterator[list[Row]]:
    """Yields each episode of an exported key as its sessions, in order, each with the `questions` due after it."""
    waiting = defaultdict(list)
    for question in _rows(Path(folder, "questions.jsonl")):
        waiting[question.get("episode")].append(question)
    for episode, sessions in groupby(_rows(Path(folder, "sessions.jsonl")), lambda session: session["episode"]):
        yield _schedule(list(sessions), waiting.pop(episode, []))
    for questions in waiting.values():
        yield _schedule([], questions)


def _schedule(sessions: list[Row], questions: list[Row]) -> list[Row]:
    """Questions that no session comes before get an empty one, which is not recorded."""
    opening: Row = {"messages": [], "questions": []}
    sessions = [{**session, "questions": []} for session in sessions]
    for question in questions:
        seen = [session for session in sessions if session["step"] <= question.get("step", session["step"])]
        (seen[-1] if seen else opening)["questions"].append(question)
    return [{"episode": questions[0].get("episode"), **opening}, *sessions] if opening["questions"] else sessions


def _rows(path: Path) -> Iterator[Row]:
    with path.open(encoding="utf-8-sig") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


class Recorder:
    """Writes each line at once, so a crash loses nothing. Keyword arguments are the fields of `manifest.json`.

    `parameters` are the settings that tell this run from others, such as `{"budget": 2000, "seed": 1}`.
    """

    def __init__(self, folder: Folder, *, system: str, **manifest: Any) -> None:
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        if any(self.folder.iterdir()):
            raise FileExistsError(f"{folder} is not empty. Record each run in a new folder.")
        self._write("manifest.json", {"format": "memboard/1", "system": system, **manifest})

    def step(self, session: Row, **fields: Any) -> None:
        """Records a session with what followed it: `memory` or `changes`, `probe`, `tokens`, `trial`.

        An entry is text, or {"id", "text", "source"}. `source` lists the ids of the messages that it came from.
        With it, a diagnosis need not guess them.
        """
        if "step" in session:
            shown = {name: session.get(name) for name in ("episode", "step", "time", "messages")}
            self._write("steps.jsonl", {**shown, **fields})

    def answer(self, question: Row, answer: Any, **fields: Any) -> None:
        """Records an answer, and with it `retrieved`, `usage`, `trial` or, in its place, an `error`."""
        asked = {"task": question["task"], "track": question.get("track")}
        self._write("results.jsonl", {**asked, "answer": answer, **fields})

    def submit(
        self, url: Optional[str] = None, token: Optional[str] = None, *, publish: bool = False, timeout: float = math.inf
    ) -> Row:
        """Uploads this run, and returns its report. See `submit`."""
        return submit(self.folder, url, token, publish=publish, timeout=timeout)

    def _write(self, name: str, row: Row) -> None:
        line = json.dumps({field: value for field, value in row.items() if value is not None}, default=_plain)
        with (self.folder / name).open("a", encoding="utf-8") as file:
            file.write(line + "\n")


def _plain(value: Any) -> Any:
    """Model clients return pydantic objects, such as OpenAI's `logprobs`."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    raise TypeError(f"A {type(value).__name__} cannot be written as JSON. Give text, numbers, lists or dicts.")


class SubmitError(Exception):
    """A run could not be sent or read. The message says why, and the run's folder is as it was."""


def submit(
    folder: Folder,
    url: Optional[str] = None,
    token: Optional[str] = None,
    *,
    publish: bool = False,
    timeout: float = math.inf,
) -> Row:
    """Uploads a run's folder, waits up to `timeout` seconds for its report, and returns that with its `id` and `url`.

    `url` and `token` default to MEMBOARD_URL and MEMBOARD_TOKEN. The same files sent again make no second run.
    """
    site = _Site(url or os.environ.get("MEMBOARD_URL", ""), token or os.environ.get("MEMBOARD_TOKEN", ""))
    archive = _Archive(Path(folder))
    site.call("/health")  # A wrong token is better learnt now than after two gigabytes.
    query = urlencode({"filename": archive.name, **({"publish": "true"} if publish else {})})
    run_id = site.call(f"/runs?{query}", archive)["id"]
    page = f"{site.url}/runs/{run_id}"
    try:
        report = site.report(run_id, timeout)
    except SubmitError as error:
        raise SubmitError(f"{error} The upload is kept at {page}") from error.__cause__
    return {"id": run_id, "url": page, **report}


class _Archive:
    """A folder as a tar that is read a piece at a time. It has no times or owners, so equal files give equal bytes."""

    def __init__(self, folder: Path) -> None:
        self.name = f"{folder.resolve().name}.tar"
        self.members = []
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            # Hidden files and links stay behind, as they may be or lead to secrets.
            if path.is_file() and not path.is_symlink() and "/." not in f"/{name}":
                info = tarfile.TarInfo(name)
                info.size = path.stat().st_size
                self.members.append((path, info.tobuf(), info.size, bytes(-info.size % tarfile.BLOCKSIZE)))
        if not self.members:
            raise SubmitError(f"{folder} is not a folder with files in it. Give the folder that the recorder wrote.")
        self.end = bytes(2 * tarfile.BLOCKSIZE)
        self.size = sum(len(header) + size + len(padding) for _, header, size, padding in self.members) + len(self.end)

    def __iter__(self) -> Iterator[bytes]:
        for path, header, left, padding in self.members:
            yield header
            with path.open("rb") as file:
                while left:
                    piece = file.read(min(left, 1 << 20))
                    if not piece:
                        raise SubmitError(f"{path} shrank while it was sent. Submit once the run has ended.")
                    left -= len(piece)
                    yield piece
            yield padding
        yield self.end


class _Transport(request.HTTPHandler, request.HTTPSHandler):
    """Reads the reply of a server that hangs up during an upload, since that reply says why it refused."""

    def do_open(self, http_class: Any, req: request.Request, **options: Any) -> Any:
        class Connection(http_class):
            def request(self, *arguments: Any, **named: Any) -> None:
                self.connect()
                with suppress(ConnectionError, ssl.SSLEOFError):
                    super().request(*arguments, **named)

        return super().do_open(Connection, req, **options)


class _Site:
    def __init__(self, url: str, token: str) -> None:
        self.url, self.token = url.strip().rstrip("/"), token.strip()
        if not re.match(r"https?://[^/]", self.url):
            raise SubmitError("Give the site's address, such as http://localhost:3000, as `url` or in MEMBOARD_URL.")
        if not re.fullmatch(r"[!-~]+", self.token):
            raise SubmitError("Give an API token from your account page, as `token` or in MEMBOARD_TOKEN.")
        # The usual opener follows redirects, and would hand the token to wherever they lead.
        self.opener = request.OpenerDirector()
        self.opener.add_handler(request.ProxyHandler())
        self.opener.add_handler(_Transport())

    def report(self, run_id: str, timeout: float) -> Row:
        deadline, pause = time.monotonic() + timeout, 0.05
        while (run := self.call(f"/runs/{run_id}"))["status"] != "ready":
            if run["status"] == "failed":
                raise SubmitError(run["error"]["message"])
            if time.monotonic() >= deadline:
                raise SubmitError(f"The run is still {run['status']} after {timeout:g} seconds.")
            time.sleep(pause)
            pause = min(1.0, pause * 1.2)
        return run["report"]

    def call(self, path: str, archive: Optional[_Archive] = None) -> Row:
        headers = {"Authorization": f"Bearer {self.token}", "User-Agent": "memboard-recorder"}
        if archive:
            headers.update({"Content-Type": "application/x-tar", "Content-Length": str(archive.size)})
        try:
            with self.opener.open(request.Request(f"{self.url}/api/v1{path}", archive, headers), timeout=300) as reply:
                status, location, text = reply.status, reply.headers["Location"], reply.read()
        except (OSError, HTTPException) as cause:
            why = getattr(cause, "reason", cause)
            raise SubmitError(f"{self.url} could not be reached ({why}). Check that the site is running.") from cause
        body = None
        with suppress(ValueError):
            body = json.loads(text)
        if isinstance(body, dict) and status < 300:
            return body
        if isinstance(body, dict) and "detail" in body:
            remedy = body["detail"]
        elif location:
            remedy = f"It redirects to {location}, and the token is not sent on. Give the site's final address."
        elif status == 413:
            remedy = "A proxy in front of the site limits the size of uploads."
        else:
            remedy = "Check that this is the address of a Memboard site, and that it is running."
        raise SubmitError(f"{self.url} answered {status}. {remedy}")
