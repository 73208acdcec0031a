"""Records a memory system's run as a Memboard bundle. Install or copy this file; it needs only Python 3.9."""

import inspect
import json
import math
import os
import re
import ssl
import tarfile
import time
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from functools import wraps
from http.client import HTTPException
from itertools import groupby
from pathlib import Path
from typing import Any, Optional, TypeVar, Union
from urllib import request
from urllib.parse import urlencode

Row = dict[str, Any]
Folder = Union[str, Path]
Store = TypeVar("Store")
# An observer of one call: it gets the arguments by name, and its `yield` gives the result.
# If the call fails, the observer ends at its `yield`.
_Call = Generator[None, Any, None]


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
        self._watch: Optional[_Watch] = None

    def watch(self, store: Store) -> Store:
        """Attaches to an empty mem0 `Memory` or `AsyncMemory`, or LangGraph store, and returns it.

        From now on, `step` records what was added, updated and deleted since the last step, and `answer` records what
        was searched for since the last step or answer.
        """
        watch = self._watch or _Watch()
        if hasattr(store, "vector_store"):
            watch.mem0(store)
        elif hasattr(store, "abatch") and hasattr(store, "list_namespaces"):
            watch.langgraph(store)
        else:
            name = type(store).__name__
            raise TypeError(f"A {name} is no open-source mem0 Memory or LangGraph store. Give `step` its `memory`.")
        self._watch = watch
        return store

    def step(self, session: Row, **fields: Any) -> None:
        """Records a session with what followed it: `memory` or `changes`, `probe`, `tokens`, `trial`.

        An entry is text, or {"id", "text", "source"}. `source` lists the ids of the messages that it came from.
        With it, a diagnosis need not guess them.
        """
        if self._watch:
            changes = self._watch.changes(session, fields.get("trial"))
            fields = fields if "memory" in fields else {"changes": changes, **fields}
        if "step" in session:
            shown = {name: session.get(name) for name in ("episode", "step", "time", "messages")}
            self._write("steps.jsonl", {**shown, **fields})

    def answer(self, question: Row, answer: Any, **fields: Any) -> None:
        """Records an answer, and with it `retrieved`, `usage`, `trial` or, in its place, an `error`."""
        if self._watch:
            fields = {"retrieved": self._watch.retrieved(question), **fields}
        asked = {"task": question["task"], "track": question.get("track")}
        self._write("results.jsonl", {**asked, "answer": answer, **fields})

    def submit(
        self,
        url: Optional[str] = None,
        token: Optional[str] = None,
        *,
        publish: bool = False,
        timeout: float = math.inf,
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


class _Watch:
    """Gathers what a store does until a step or an answer takes it."""

    def __init__(self) -> None:
        self.episode: Optional[tuple[Any, Any]] = None
        self.questions: list[str] = []
        self.entries: dict[str, Row] = {}
        # Each write is an entry with the texts that it was made from. One with no text is a delete.
        self.writes: deque[tuple[Row, Optional[list[str]]]] = deque()
        self.reads: deque[tuple[str, list[Row]]] = deque()
        # How many of the writes were made while a question of this episode was answered.
        self.late = 0

    def mem0(self, memory: Any) -> None:
        """Writes are taken from the vector store, since what mem0's own methods return leaves some of them out."""

        def stored(entry_id: Any, payload: Optional[Row]) -> None:
            if payload and "data" in payload:
                entry = {"id": str(entry_id), "text": payload["data"], "source": _stated_source(payload)}
                self.writes.append((entry, _adding.get()))

        def insert(given: Row) -> _Call:
            yield
            for entry_id, payload in zip(given["ids"], given["payloads"]):
                stored(entry_id, payload)

        def update(given: Row) -> _Call:
            yield
            stored(given["vector_id"], given.get("payload"))

        def delete(given: Row) -> _Call:
            yield
            self.writes.append(({"id": str(given["vector_id"])}, None))

        def add(given: Row) -> _Call:
            messages = given["messages"] if isinstance(given["messages"], list) else [given["messages"]]
            before = _adding.set([_said(message) for message in messages])
            try:
                yield
            finally:
                _adding.reset(before)

        def search(given: Row) -> _Call:
            found = (yield)["results"]
            self.reads.append((given["query"], [{"id": str(hit["id"]), "text": hit["memory"]} for hit in found]))

        def reset(_: Row) -> _Call:
            yield
            known = [*self.entries, *(entry["id"] for entry, _ in list(self.writes))]
            self.writes.extend(({"id": entry_id}, None) for entry_id in known)
            self.mem0(memory)  # A reset may replace the vector store.

        _intercept(memory.vector_store, insert=insert, update=update, delete=delete)
        _intercept(memory, add=add, search=search, reset=reset)

    def langgraph(self, store: Any) -> None:
        """Every method goes through `batch` or `abatch`. Where one calls the other, the repeat changes nothing."""

        def entry_of(item: Any) -> Row:
            entry = {"id": "/".join([*item.namespace, item.key])}
            if item.value is None:
                return entry
            source = _stated_source(item.value)
            value = {name: part for name, part in item.value.items() if name != "source" or source is None}
            return {**entry, "text": _text_of(value), "source": source}

        def batch(given: Row) -> _Call:
            operations = given["ops"] = list(given["ops"])
            for operation, result in zip(operations, (yield)):
                if hasattr(operation, "value"):
                    self.writes.append((entry_of(operation), None))
                elif hasattr(operation, "query"):
                    self.reads.append((operation.query or "", [entry_of(item) for item in result]))
                elif hasattr(operation, "key"):
                    self.reads.append(("", [entry_of(result)] if result else []))

        _intercept(store, batch=batch, abatch=batch)

    def changes(self, session: Row, trial: Any) -> list[Row]:
        if self.episode != (session.get("episode"), trial):
            self.episode, self.entries = (session.get("episode"), trial), {}
            _take(self.writes, self.late)
        self.late = 0
        self.reads.clear()
        self.questions = [question["question"] for question in session.get("questions", [])]
        # A session that is not recorded leaves its writes to the next.
        writes = _take(self.writes, len(self.writes) if "step" in session else 0)
        changes = (self._change(entry, given, session.get("messages") or []) for entry, given in writes)
        return [change for change in changes if change]

    def _change(self, entry: Row, given: Optional[list[str]], messages: list[Row]) -> Optional[Row]:
        old = self.entries.pop(entry["id"], None)
        if "text" not in entry:
            return old and {"op": "delete", **entry}
        source = entry["source"]
        if source is None:
            if given is not None:
                messages = [message for message in messages if any(_quotes(text, message) for text in given)]
            told = [message for message in messages if _quotes(entry["text"], message)] or (messages if given else [])
            ids = [message["id"] for message in told if "id" in message]
            source = list(dict.fromkeys([*(old["source"] if old else []), *ids]))
        new = self.entries[entry["id"]] = {**entry, "source": source}
        return None if new == old else {"op": "update" if old else "add", **new}

    def retrieved(self, question: Row) -> Optional[list[Row]]:
        """A search that quotes another of the session's questions waits for that one, so they can be asked together."""
        self.late = len(self.writes)
        own = []
        for query, hits in _take(self.reads, len(self.reads)):
            asked = max((text for text in self.questions if text in query), key=len, default=None)
            (own if asked in (None, question.get("question")) else self.reads).append((query, hits))
        found = {hit["id"]: {"id": hit["id"], "text": hit["text"]} for _, hits in own for hit in hits}
        return list(found.values()) if own else None


_adding: ContextVar[Optional[list[str]]] = ContextVar("the texts that mem0 is adding", default=None)


def _take(queue: deque, count: int) -> list:
    return [queue.popleft() for _ in range(count)]


def _said(message: Any) -> str:
    content = message.get("content") if isinstance(message, dict) else message
    if isinstance(content, list):
        return " ".join(part.get("text", "") for part in content if isinstance(part, dict))
    return content if isinstance(content, str) else ""


def _quotes(text: str, message: Row) -> bool:
    """A message as short as "Yes" turns up by chance, so it must be a third of the text."""
    said = _said(message).strip()
    return bool(said) and said in text and len(said) >= min(20, len(text) / 3)


def _stated_source(fields: Row) -> Optional[list[str]]:
    source = fields.get("source")
    return [str(message_id) for message_id in source] if isinstance(source, list) else None


def _text_of(value: Any) -> str:
    """A value that holds one text is that text. Any other gets a line for each part, as in "home city: Lyon"."""
    parts = list(_parts_of(value, ()))
    if len(parts) == 1 and parts[0][0][-1] in ("text", "content", "memory", "data"):
        return parts[0][1]
    return "\n".join(f"{' '.join(names)}: {text}" for names, text in parts)


def _parts_of(value: Any, names: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if hasattr(value, "model_dump"):
        value = _plain(value)
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _parts_of(part, (*names, str(name)))
    elif isinstance(value, (list, tuple)):
        for part in value:
            yield from _parts_of(part, names)
    elif value is not None:
        yield names, json.dumps(value) if isinstance(value, bool) else str(value)


def _intercept(target: Any, **observers: Callable[[Row], _Call]) -> None:
    """Runs each observer around the method of its name, on this object alone and in place of any earlier observers.

    The object gets a class of its own, since one with `__slots__`, as LangGraph's stores have, takes no new attributes.
    """
    base = getattr(target, "_unwatched_class", type(target))
    methods = {name: _observed(getattr(base, name), observer) for name, observer in observers.items()}
    fields = {"__slots__": (), "__module__": base.__module__, "_unwatched_class": base}
    target.__class__ = type(base)(base.__name__, (base,), {**fields, **methods})


def _observed(method: Callable, observer: Callable[[Row], _Call]) -> Callable:
    signature = inspect.signature(method)

    @contextmanager
    def observing(arguments: tuple, named: Row) -> Iterator[tuple[inspect.BoundArguments, Callable]]:
        bound = signature.bind(*arguments, **named)
        with closing(observer(bound.arguments)) as call:

            def finish(result: Any) -> Any:
                with suppress(StopIteration):
                    call.send(result)
                return result

            next(call)
            yield bound, finish

    def plain(*arguments: Any, **named: Any) -> Any:
        with observing(arguments, named) as (bound, finish):
            return finish(method(*bound.args, **bound.kwargs))

    async def awaited(*arguments: Any, **named: Any) -> Any:
        with observing(arguments, named) as (bound, finish):
            return finish(await method(*bound.args, **bound.kwargs))

    return wraps(method)(awaited if inspect.iscoroutinefunction(method) else plain)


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
