"""exact_entropy.py FOLDER: the entropy of each token of a model's replies, over its whole vocabulary, in nats.

It reads [{"prompt": text, "reply": [token ids]}] on stdin, and writes [[entropy]] on stdout. It runs the original
weights in NumPy, so it shares nothing with Memboard, llama.cpp or the converted file.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from checkpoint import read_json, read_weights
from jinja2 import Template
from tokenizers import Tokenizer


def log_softmax(scores: np.ndarray) -> np.ndarray:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def logits_of(ids: list[int], last: int, weights: dict[str, np.ndarray], config: dict[str, Any]) -> np.ndarray:
    """A Llama's scores for the token that follows each of the last positions."""
    count, heads = len(ids), config["num_attention_heads"]
    width = config["hidden_size"] // heads
    angles = np.outer(np.arange(count), float(config["rope_theta"]) ** (-np.arange(0, width, 2) / width))
    cos, sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
    future = np.triu(np.full((count, count), -1e30, dtype=np.float32), 1)

    def normed(x: np.ndarray, name: str) -> np.ndarray:
        return x / np.sqrt((x * x).mean(axis=-1, keepdims=True) + config["rms_norm_eps"]) * weights[f"{name}.weight"]

    def through(x: np.ndarray, name: str) -> np.ndarray:
        return x @ weights[f"{name}.weight"].T

    def by_head(x: np.ndarray) -> np.ndarray:
        split = x.reshape(count, -1, width).transpose(1, 0, 2)
        return split.repeat(heads // len(split), axis=0)

    def rotated(x: np.ndarray) -> np.ndarray:
        first, second = np.split(x, 2, axis=-1)
        return np.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)

    state = weights["model.embed_tokens.weight"][ids]
    for layer in (f"model.layers.{n}" for n in range(config["num_hidden_layers"])):
        x = normed(state, f"{layer}.input_layernorm")
        query, key, value = (by_head(through(x, f"{layer}.self_attn.{part}_proj")) for part in "qkv")
        attention = np.exp(log_softmax(rotated(query) @ rotated(key).transpose(0, 2, 1) / width**0.5 + future))
        state = state + through((attention @ value).transpose(1, 0, 2).reshape(count, -1), f"{layer}.self_attn.o_proj")
        x = normed(state, f"{layer}.post_attention_layernorm")
        gate = through(x, f"{layer}.mlp.gate_proj")
        opened = gate * (1 + np.tanh(gate / 2)) / 2
        state = state + through(opened * through(x, f"{layer}.mlp.up_proj"), f"{layer}.mlp.down_proj")
    return through(normed(state[-last:], "model.norm"), "model.embed_tokens")


def main(folder: Path) -> None:
    weights, config = read_weights(folder), read_json(folder, "config.json")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
    template = Template(read_json(folder, "tokenizer_config.json")["chat_template"])
    entropies = []
    for case in json.load(sys.stdin):
        chat = template.render(messages=[{"role": "user", "content": case["prompt"]}], add_generation_prompt=True)
        ids = list(tokenizer.encode(chat, add_special_tokens=False).ids) + case["reply"][:-1]
        logs = log_softmax(logits_of(ids, len(case["reply"]), weights, config).astype(np.float64))
        entropies.append((-(np.exp(logs) * logs).sum(axis=-1)).tolist())
    json.dump(entropies, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
