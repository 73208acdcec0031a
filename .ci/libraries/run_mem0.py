"""Records runs of the real mem0. Usage: run_mem0.py EMBEDDER WORK

WORK holds two exports, `story` and `sandbox`, and the docs' recipe as `mem0_run.py`. Each run gets a folder there.
`seen.json` gets what mem0 itself held after each step of the story, and found for each question.
"""

import asyncio
import inspect
import json
import os
import shutil
import sys
from pathlib import Path

embedder, work = map(Path, sys.argv[1:])
# mem0 reads these as it is imported. With an OpenRouter key it would call that service in place of ours.
os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=str(work / "mem0"))
os.environ.pop("OPENROUTER_API_KEY", None)
sys.path.append(str(work))

from endpoint import DIMENSIONS, serve
from mem0 import AsyncMemory, Memory
from mem0_run import record
from memboard_recorder import Recorder, episodes

client = {"api_key": "unused", "openai_base_url": serve(embedder)}


def config(folder: Path) -> dict:
    folder.mkdir()
    vectors = {"path": str(folder / "qdrant"), "embedding_model_dims": DIMENSIONS}
    return {
        "llm": {"provider": "openai", "config": {"model": "scripted", **client}},
        "embedder": {"provider": "openai", "config": {"model": "all-MiniLM-L6-v2", **client}},
        "vector_store": {"provider": "qdrant", "config": vectors},
        "history_db_path": str(folder / "history.db"),
    }


async def done(result):
    return await result if inspect.isawaitable(result) else result


async def story(name: str, kind: type, dated: bool) -> dict:
    """A session may name entries to `revise` or `forget`, may be stored `verbatim`, and may `reset` the store."""
    folder = work / name
    settings = config(folder)
    run = Recorder(folder / "run", system="mem0")
    memory = run.watch(kind.from_config(settings))
    seen = {"held": [], "found": {}}

    async def held(user: str) -> list[dict]:
        return (await done(memory.get_all(filters={"user_id": user}, top_k=1000)))["results"]

    for sessions in episodes(work / "story"):
        user = sessions[0]["episode"]
        for session in sessions:
            if session.get("reset") and not dated:
                await done(memory.reset())
            for entry in await held(user):
                if entry["memory"] in session.get("revise", {}):
                    await done(memory.update(entry["id"], session["revise"][entry["memory"]]))
                if entry["memory"] in session.get("forget", []):
                    await done(memory.delete(entry["id"]))
            said = [{"role": "user", "content": f"{one['name']}: {one['content']}"} for one in session["messages"]]
            metadata = {"created_at": session["time"]} if dated else None
            await done(memory.add(said, user_id=user, metadata=metadata, infer=not session.get("verbatim")))
            run.step(session)
            seen["held"].append(sorted(entry["memory"] for entry in await held(user)))
            shutil.copy(folder / "history.db", folder / f"history-{user}-{session['step']}.db")

            for question in session["questions"]:
                hits = await done(memory.search(question["question"], filters={"user_id": user}, top_k=2))
                seen["found"][question["task"]] = [hit["memory"] for hit in hits["results"]]
                run.answer(question, " ".join(seen["found"][question["task"]]))
        await done(memory.delete_all(user_id=user))
    return seen


runs = {"sync": (Memory, False), "async": (AsyncMemory, False), "dated": (Memory, True)}
seen = {name: asyncio.run(story(name, *how)) for name, how in runs.items()}
record(config(work / "recipe"), work / "sandbox", work / "recipe/run", lambda _, found: " ".join(found) or "unknown")
(work / "seen.json").write_text(json.dumps(seen))
