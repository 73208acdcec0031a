import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** GGUF's codes for the types of metadata values, and llama.cpp's for the kinds of token. */
const TYPE = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 } as const;
const KIND = { normal: 1, unknown: 2, control: 3, byte: 6 } as const;
const ALIGNMENT = 32;
const WIDTH = 32;

const vocabulary: { text: string; kind: number }[] = [
  { text: "<unk>", kind: KIND.unknown },
  { text: "<s>", kind: KIND.control },
  { text: "</s>", kind: KIND.control },
  ...Array.from({ length: 256 }, (_, byte) => ({
    text: `<0x${Buffer.of(byte).toString("hex").toUpperCase()}>`,
    kind: KIND.byte,
  })),
  ...[..."bdfgklmnprstvz"].flatMap((consonant) =>
    [..."aeiou"].map((vowel) => ({ text: `▁${consonant}${vowel}`, kind: KIND.normal })),
  ),
];

export const NOISE_VOCABULARY = vocabulary.length;

/** Little-endian fields, one after another. */
class Writer {
  private readonly parts: Buffer[] = [];

  raw(view: ArrayBufferView): this {
    this.parts.push(Buffer.from(view.buffer, view.byteOffset, view.byteLength));
    return this;
  }
  uint32 = (value: number): this => this.raw(Uint32Array.of(value));
  int32 = (value: number): this => this.raw(Int32Array.of(value));
  float32 = (value: number): this => this.raw(Float32Array.of(value));
  size = (value: number): this => this.raw(BigUint64Array.of(BigInt(value)));
  string = (value: string): this => this.size(Buffer.byteLength(value)).raw(Buffer.from(value));
  bytes = (): Buffer => Buffer.concat(this.parts);
}

type Setting =
  | [name: string, type: "string", value: string | string[]]
  | [name: string, type: "uint32" | "int32" | "float32", value: number | number[]];

const SETTINGS: Setting[] = [
  ["general.architecture", "string", "llama"],
  ["llama.block_count", "uint32", 1],
  ["llama.context_length", "uint32", 4096],
  ["llama.embedding_length", "uint32", WIDTH],
  ["llama.feed_forward_length", "uint32", WIDTH],
  ["llama.attention.head_count", "uint32", 1],
  ["llama.attention.layer_norm_rms_epsilon", "float32", 1e-6],
  ["tokenizer.ggml.model", "string", "llama"],
  ["tokenizer.ggml.tokens", "string", vocabulary.map(({ text }) => text)],
  ["tokenizer.ggml.token_type", "int32", vocabulary.map(({ kind }) => kind)],
];

function tensors(): { name: string; rows: number; values: Float32Array }[] {
  const generator = xoroshiro128plus(7);
  const noise = (): number => uniformFloat64(generator) - 0.5;
  const tensor = (name: string, rows: number, fill: (row: number) => number) => ({
    name: `${name}.weight`,
    rows,
    values: Float32Array.from({ length: rows * WIDTH }, (_, at) => fill(Math.floor(at / WIDTH))),
  });
  const squares = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  return [
    tensor("token_embd", vocabulary.length, noise),
    // A lone byte is no text, so only syllables can win.
    tensor("output", vocabulary.length, (token) => (vocabulary[token]?.kind === KIND.normal ? 2 * noise() : 0)),
    ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => tensor(name, 1, () => 1)),
    ...squares.map((name) => tensor(`blk.0.${name}`, WIDTH, noise)),
  ];
}

/** A GGUF file of a one-layer llama with random weights. It babbles syllables, in llama.cpp's real wire format. */
export function noiseModel(): Buffer {
  const weights = tensors();
  const file = new Writer().raw(Buffer.from("GGUF")).uint32(3).size(weights.length).size(SETTINGS.length);
  for (const [name, type, value] of SETTINGS) {
    file.string(name);
    if (Array.isArray(value)) file.uint32(TYPE.array).uint32(TYPE[type]).size(value.length);
    else file.uint32(TYPE[type]);
    if (type === "string") [value].flat().forEach(file.string);
    else [value].flat().forEach(file[type]);
  }
  let offset = 0;
  for (const { name, rows, values } of weights) {
    // Two dimensions, of 32-bit floats. Each tensor's length is a multiple of the alignment already.
    file.string(name).uint32(2).size(WIDTH).size(rows).uint32(0).size(offset);
    offset += values.byteLength;
  }
  file.raw(new Uint8Array(-file.bytes().length & (ALIGNMENT - 1)));
  for (const { values } of weights) file.raw(values);
  return file.bytes();
}
