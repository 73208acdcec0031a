"""Has the real Inspect write logs with its mock model. Usage: run_inspect.py FOLDER

Each task is logged as `.eval` and as `.json`. `figures.json` gets what Inspect itself reads from each log.
"""

import json
import os
import sys
from collections import Counter
from pathlib import Path

folder = Path(sys.argv[1])
os.environ.update(XDG_DATA_HOME=str(folder / "data"), XDG_CACHE_HOME=str(folder / "cache"))

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import Score, includes, match, mean, scorer, stderr
from inspect_ai.solver import generate, solver, use_tools
from inspect_ai.tool import tool

EPOCHS = 3
# Long enough for a log to keep it as an attachment.
PREAMBLE = "Look the word up in the notebook, and reply with that word and nothing else. " * 3


@tool
def notebook():
    async def execute(page: int) -> str:
        """Reads a page of the notebook.

        Args:
            page: The page's number.
        """
        return f"word{page}"

    return execute


def model():
    """Looks each word up. Of the three times that it is asked for word n, it gives just that word n % 4 times."""
    asked = Counter()

    def reply(messages, *_) -> ModelOutput:
        page = int(messages[0].text.split()[-1])
        if messages[-1].role != "tool":
            output = ModelOutput.for_tool_call("mockllm", "notebook", {"page": page})
        else:
            asked[page] += 1
            wrong = f"word{page}, or perhaps not" if page % 2 else "no idea"
            output = ModelOutput.from_content("mockllm", f"word{page}" if asked[page] <= page % 4 else wrong)
        output.usage = ModelUsage(
            input_tokens=40 + page,
            input_tokens_cache_read=100,
            input_tokens_cache_write=7,
            output_tokens=5,
            total_tokens=152 + page,
            total_cost=0.001,
        )
        return output

    return get_model("mockllm/model", custom_outputs=reply, memoize=False)


@solver
def breaks():
    """Sample 7 fails in every epoch, and samples 1 to 3 in their second."""

    async def solve(state, _):
        if state.sample_id == 7 or (state.sample_id in (1, 2, 3) and state.epoch == 2):
            raise RuntimeError("The notebook is locked.")
        return state

    return solve


@scorer(metrics={"brief": [mean(), stderr()], "right": [mean(), stderr()]})
def two_marks():
    async def score(state, target) -> Score:
        answer = state.output.completion
        return Score(value={"brief": len(answer) < 6, "right": "P" if target.text in answer else "I"})

    return score


@scorer(metrics=[mean(), stderr()])
def abstains():
    async def score(state, target) -> Score:
        return Score.unscored() if state.sample_id == 2 else Score(value=state.output.completion == target.text)

    return score


def task(*before, **options) -> Task:
    samples = [Sample(f"{PREAMBLE}Page {n}", target=f"word{n}", id=n) for n in range(1, 8)]
    return Task(samples, solver=[*before, use_tools(notebook()), generate()], epochs=EPOCHS, **options)


TASKS = {
    "plain": lambda: task(scorer=[match(), includes()]),
    "errors": lambda: task(breaks(), scorer=match(), fail_on_error=False),
    "headline": lambda: task(scorer=[match(), two_marks()], headline_metric="two_marks.right"),
    "unscored": lambda: task(scorer=abstains()),
}

figures = {}
for name, make in TASKS.items():
    for ending in ("eval", "json"):
        [written] = eval(make(), model=model(), log_dir=str(folder / "logs"), log_format=ending, display="none")
        path = Path(written.location).rename(folder / f"{name}.{ending}")
        log = read_eval_log(path)
        headline = log.results.headline
        score = next(one for one in log.results.scores if (one.scorer, one.name) == (headline.scorer, headline.score))
        [usage] = log.stats.model_usage.values()
        figures[path.name] = {
            "value": score.metrics[headline.metric].value,
            "stderr": score.metrics["stderr"].value,
            "scored": score.scored_samples,
            "errors": sum(sample.error is not None for sample in log.samples),
            "tokens": usage.total_tokens,
            "cost": usage.total_cost,
        }
(folder / "figures.json").write_text(json.dumps(figures))
