import { post } from "./post";
import type { Incoming } from "./receive";

const CHANNEL = "memboard-expected-key";
/** A smaller upload has arrived before a key could be loaded. */
const LARGE_BYTES = 2 ** 22;
/** A bundle's manifest is the first file of its folder's tar. */
const HEAD_BYTES = 2 ** 14;
const NAMED = /"benchmark"\s*:\s*"([\w.-]{1,100})"/;

/**
 * Passes an upload's bytes on. Once it proves to be large, this machine's worker is told which benchmark it seems to be
 * of, and loads that key meanwhile. A wrong guess costs only the time.
 */
export async function* expectingKey(
  bytes: Incoming["bytes"],
  declared: string | undefined,
): AsyncGenerator<Uint8Array | string> {
  let head = "";
  let arrived = 0;
  for await (const chunk of bytes) {
    if (arrived < HEAD_BYTES) head += Buffer.from(chunk.slice(0, HEAD_BYTES)).toString();
    if (arrived < LARGE_BYTES && arrived + chunk.length >= LARGE_BYTES) announce(declared ?? NAMED.exec(head)?.[1]);
    arrived += chunk.length;
    yield chunk;
  }
}

function announce(benchmark: string | undefined): void {
  if (benchmark !== undefined) post(CHANNEL, benchmark.toLowerCase());
}

export function onKeyExpected(load: (benchmark: string) => void): BroadcastChannel {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }) => load(String(data));
  return channel;
}
