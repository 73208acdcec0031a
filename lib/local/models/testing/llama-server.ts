import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, vi } from "vitest";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** llama.cpp's server on this machine, with one thread. It is ready when this returns. */
export async function llamaServer(model: string, flags: string) {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const all = `--host 127.0.0.1 --port ${port} --parallel 1 --threads 1 ${flags}`.split(" ");
  const server = spawn("llama-server", ["-m", model, ...all], { stdio: "ignore" });
  const stop = () => void server.kill();
  try {
    await vi.waitFor(async () => expect((await fetch(`${origin}/health`)).ok).toBe(true), { timeout: 50_000 });
  } catch (error) {
    stop();
    throw error;
  }
  return { origin, stop };
}
