"""Records a memory system's run as a Memboard bundle. Copy this file; it needs only Python 3.9."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, Union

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

    def _write(self, name: str, row: Row) -> None:
        line = json.dumps({field: value for field, value in row.items() if value is not None}, default=_plain)
        with (self.folder / name).open("a", encoding="utf-8") as file:
            file.write(line + "\n")


def _plain(value: Any) -> Any:
    """Model clients return pydantic objects, such as OpenAI's `logprobs`."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    raise TypeError(f"A {type(value).__name__} cannot be written as JSON. Give text, numbers, lists or dicts.")
