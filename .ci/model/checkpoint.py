"""Reads the files of a Hugging Face model."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import safetensors


def read_json(folder: Path, name: str) -> dict[str, Any]:
    return json.loads((folder / name).read_text(encoding="utf-8"))


def read_weights(folder: Path) -> dict[str, np.ndarray]:
    """NumPy has no bfloat16, which is the upper half of a float32."""
    weights = {}
    for name, tensor in safetensors.deserialize((folder / "model.safetensors").read_bytes()):
        if tensor["dtype"] != "BF16":
            raise ValueError(f"{name} is {tensor['dtype']}, and only BF16 is read.")
        halves = np.frombuffer(tensor["data"], dtype="<u2").astype(np.uint32)
        weights[name] = (halves << 16).view(np.float32).reshape(tensor["shape"])
    return weights
