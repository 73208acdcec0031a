"""to_gguf.py NAME FOLDER: downloads a SmolLM2 model into FOLDER, and writes it there as model.gguf in 32-bit floats.

llama.cpp's own converter needs PyTorch, which is many times the size of the model.
"""

import sys
from pathlib import Path

import gguf
import numpy as np
from checkpoint import read_json, read_weights
from huggingface_hub import snapshot_download


def interleaved(matrix: np.ndarray, heads: int) -> np.ndarray:
    """Rotary embeddings pair each row with its neighbour in llama.cpp, and with the one half a head on in the original."""
    halves = matrix.reshape(heads, 2, -1, matrix.shape[1])
    return halves.transpose(0, 2, 1, 3).reshape(matrix.shape)


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = read_json(folder, "tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]])
    writer.add_add_bos_token(False)
    writer.add_chat_template(read_json(folder, "tokenizer_config.json")["chat_template"])


def convert(folder: Path) -> None:
    config = read_json(folder, "config.json")
    writer = gguf.GGUFWriter(folder / "model.gguf", "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    add_tokenizer(writer, folder)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, values in read_weights(folder).items():
        heads = rotated.get(name.split(".")[-2])
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), interleaved(values, heads) if heads else values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    files = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
    convert(Path(snapshot_download(sys.argv[1], local_dir=sys.argv[2], allow_patterns=files)))
