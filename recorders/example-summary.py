"""A model keeps a recursive summary, as MMPO's agents do, and is probed for its belief entropy after each session.

It works with any OpenAI-compatible endpoint that gives log-probabilities, and sends it OPENAI_API_KEY if that is set.
It writes two runs: OUT/summary, and OUT/no-memory, in which the same model sees the questions alone.
"""

import argparse
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock
from urllib import error, request

from memboard_recorder import Recorder, episodes

REWRITE = "Summarize your memory and this text in one or two sentences. Keep the facts that help with the task."
ANCHOR = "Based on current memory, what is our task progress and what information is still needed?"

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("export", help="the folder that `memboard sandbox` wrote")
parser.add_argument("out", type=Path, help="a new folder for the two runs")
parser.add_argument("--endpoint", required=True, help="such as http://127.0.0.1:8080/v1")
parser.add_argument("--model", required=True)
parser.add_argument("--vocabulary", type=int, help="the tokenizer's size, which gives entropy an upper bound")
parser.add_argument("--episodes", default="", metavar="ENDING", help="only episodes whose id ends so, such as archive-4")
parser.add_argument("--trials", type=int, default=3)
parser.add_argument("--summary-tokens", type=int, default=256)
parser.add_argument("--reply-tokens", type=int, default=64, help="the cap on a probe's reply and on an answer")
parser.add_argument("--notes", help="shown on the runs' pages")
options = parser.parse_args()


def ask(context: str, prompt: str, **settings) -> dict:
    """Makes one call, which is greedy unless `settings` say otherwise, and returns its first choice."""
    messages = [{"role": "system", "content": f"You are a helpful assistant.{context}"}, {"role": "user", "content": prompt}]
    body = {"model": options.model, "messages": messages, "temperature": 0, "max_tokens": options.reply_tokens, **settings}
    call = request.Request(f"{options.endpoint.rstrip('/')}/chat/completions", json.dumps(body).encode())
    call.add_header("Content-Type", "application/json")
    if key := os.environ.get("OPENAI_API_KEY"):
        call.add_unredirected_header("Authorization", f"Bearer {key}")
    try:
        with request.urlopen(call, timeout=600) as reply:
            return json.load(reply)["choices"][0]
    except error.HTTPError as refusal:
        sys.exit(f"{options.endpoint} answered {refusal.code}: {refusal.read().decode(errors='replace')}")
    except OSError as cause:
        sys.exit(f"{options.endpoint} could not be reached ({cause}). Check that the server is running.")


def text_of(choice: dict) -> str:
    return (choice["message"]["content"] or "").strip()


def transcript(session: dict) -> str:
    return "\n".join(message.get("content") or json.dumps(message.get("tool_calls")) for message in session["messages"])


def answer(question: dict, context: str) -> str:
    choices = [f"{letter}) {option}" for letter, option in zip("ABCDEFGH", question.get("options", []))]
    return text_of(ask(context, "\n".join([question["question"], *choices])))


def play(sessions: list[dict], trial: int) -> None:
    """The first session sets the task, and stays in view. Of each later one, only what the model writes is kept."""
    task, summary = transcript(sessions[0]), ""

    def context() -> str:
        # Every prompt starts with this, so a server's prompt cache reads each summary only once.
        return f"\nYour task: {task}\nYour memory: {summary or '(empty)'}"

    for session in sessions:
        if session is not sessions[0]:
            prompt = f"{transcript(session)}\n\n{REWRITE}"
            summary = text_of(ask(context(), prompt, temperature=0.7, seed=trial + 1, max_tokens=options.summary_tokens))
        reply = ask(context(), ANCHOR, logprobs=True, top_logprobs=20)
        probe = {"text": text_of(reply), "logprobs": reply.get("logprobs"), "truncated": reply["finish_reason"] == "length"}
        memory = [{"id": "task", "text": task, "pinned": True}, {"id": "summary", "text": summary, "pinned": True}]
        answers = [(question, answer(question, context())) for question in session["questions"]]
        with writing:
            run.step(session, trial=trial, memory=[entry for entry in memory if entry["text"]], probe=probe)
            for question, given in answers:
                run.answer(question, given, trial=trial)


chosen = [sessions for sessions in episodes(options.export) if sessions[0]["episode"].endswith(options.episodes)]
if not chosen:
    parser.error(f"no episode's id ends with {options.episodes}. The ids are in {options.export}/sessions.jsonl.")

# The model is real, but the sandbox's people are not, so the runs are marked as synthetic.
shared = {"benchmark": "sandbox", "reasoner": options.model, "synthetic": True, "notes": options.notes}
baseline = Recorder(options.out / "no-memory", system="No memory", baseline="no-memory", **shared)
run = Recorder(
    options.out / "summary",
    system="Recursive summary",
    parameters={"summary-tokens": options.summary_tokens},
    probe={"model": options.model, "question": ANCHOR, "vocabulary": options.vocabulary},
    **shared,
)
writing = Lock()

for sessions in chosen:
    # Trials run side by side, which lets the server batch them.
    with ThreadPoolExecutor() as pool:
        list(pool.map(play, [sessions] * options.trials, range(options.trials)))
    for session in sessions:
        for question in session["questions"]:
            baseline.answer(question, answer(question, ""), retrieved=[])
    print(sessions[0]["episode"], flush=True)
