"""A toy memory: the last 40 things said. Usage: python3 example.py EXPORTED_FOLDER RUN_FOLDER"""

import re
import sys

from memboard_recorder import Recorder, episodes


def words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.lower()))


def reply(question: dict, context: list[str]) -> str:
    """Call your model here, with question["question"] and any question["options"]. This only quotes its memory."""
    return " ".join(context) or "unknown"


source, out = sys.argv[1:]
run = Recorder(out, benchmark="sandbox", system="Last 40 lines", reasoner="Quotes its context")

for sessions in episodes(source):
    memory: list[str] = []
    for session in sessions:
        said = [message["content"] for message in session["messages"] if message["role"] != "assistant"]
        memory = (memory + said)[-40:]
        run.step(session, memory=memory)

        for question in session["questions"]:
            asked = words(question["question"])
            context = [line for line in memory if len(words(line) & asked) > 1][-3:]
            run.answer(question, reply(question, context), retrieved=context)
