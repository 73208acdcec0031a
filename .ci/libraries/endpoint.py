"""An OpenAI-compatible server on loopback for mem0: real embeddings, and a scripted model that extracts facts."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import numpy
from onnxruntime import InferenceSession, SessionOptions
from tokenizers import Tokenizer

DIMENSIONS = 384


class Embedder:
    def __init__(self, folder: Path) -> None:
        options = SessionOptions()
        options.intra_op_num_threads = 1
        self.model = InferenceSession(folder / "onnx/model.onnx", options, providers=["CPUExecutionProvider"])
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()

    def __call__(self, text: str) -> list[float]:
        tokens = self.tokenizer.encode(text)
        inputs = {"input_ids": tokens.ids, "attention_mask": tokens.attention_mask, "token_type_ids": tokens.type_ids}
        batch = {name: numpy.array([values], dtype=numpy.int64) for name, values in inputs.items()}
        states = self.model.run(None, batch)[0][0]
        vector = states[numpy.array(tokens.attention_mask, dtype=bool)].mean(axis=0)
        return (vector / numpy.linalg.norm(vector)).tolist()


def extracted(prompt: str) -> str:
    """Puts each of the user's new lines that has "I" or "my" in it into the third person."""
    new = prompt.split("## New Messages\n")[1].split("\n## ")[0]
    lines = re.findall(r"^user: (\w+): (.*\b(?:I|[Mm]y)\b.*)", new, re.MULTILINE)
    facts = [re.sub(r"\b[Mm]y\b", f"{name}'s", re.sub(r"\bI\b", name, line)) for name, line in lines]
    return json.dumps({"memory": [{"text": fact} for fact in facts]})


def serve(embedder_folder: Path) -> str:
    """Returns the base address. The server ends with the process."""
    embed = Embedder(embedder_folder)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path.endswith("/embeddings"):
                reply = {"data": [{"index": at, "embedding": embed(text)} for at, text in enumerate(asked["input"])]}
            else:
                message = {"role": "assistant", "content": extracted(asked["messages"][-1]["content"])}
                reply = {"choices": [{"index": 0, "finish_reason": "stop", "message": message}]}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/v1"
