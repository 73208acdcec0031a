"""Records a compiled graph of the real LangGraph. Usage: run_langgraph.py EXPORTED_FOLDER RUN_FOLDER sync|async

A session lists the `operations` that the graph's node does on its store, and so may a question.
"""

import asyncio
import sys
from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.store.base import BaseStore
from langgraph.store.memory import InMemoryStore
from memboard_recorder import Recorder, episodes

exported, out, mode = sys.argv[1:]


class State(TypedDict):
    operations: list


def calls(state: State, store: BaseStore, prefix: str):
    for name, namespace, *rest in state["operations"]:
        method = getattr(store, prefix + name)
        yield method(tuple(namespace), **rest[0]) if name == "search" else method(tuple(namespace), *rest)


def act(state: State, *, store: BaseStore) -> None:
    list(calls(state, store, ""))


async def act_later(state: State, *, store: BaseStore) -> None:
    for call in calls(state, store, "a"):
        await call


def invoke(graph, row: dict) -> None:
    state = {"operations": row.get("operations", [])}
    graph.invoke(state) if mode == "sync" else asyncio.run(graph.ainvoke(state))


builder = StateGraph(State).add_node("act", act if mode == "sync" else act_later).add_edge(START, "act")
run = Recorder(out, system="LangGraph")
for sessions in episodes(exported):
    graph = builder.compile(store=run.watch(InMemoryStore()))
    for session in sessions:
        invoke(graph, session)
        run.step(session)
        for question in session["questions"]:
            invoke(graph, question)
        for question in session["questions"]:
            run.answer(question, "unknown")
