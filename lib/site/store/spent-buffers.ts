import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

let collect: ((options: { type: "minor" }) => void) | undefined;

/** Left alone, V8 lets 40 MB of an upload's pieces pile up before it frees them, and the process then keeps that memory. */
export function freeSpentBuffers(): void {
  if (!collect) setFlagsFromString("--expose-gc");
  collect ??= runInNewContext("gc");
  collect?.({ type: "minor" });
}
