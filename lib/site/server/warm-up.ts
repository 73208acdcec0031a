import { get } from "node:http";
import type { AddressInfo } from "node:net";

/** A reader who is already waiting for the start goes first. */
const PAUSE_MS = 500;
/** It has the layout and reads nothing. */
const SMALLEST_PAGE = "/share/revoked";
const OWN_ADDRESS: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

/** Asks a new server for a page, since its first loads React and most of the site's code, which no reader should wait for. */
export function warmUp({ address, port }: AddressInfo): void {
  const asked = { host: OWN_ADDRESS[address] ?? address, port, path: SMALLEST_PAGE, agent: false };
  // If this fails, the first reader only waits a little longer.
  setTimeout(() => get(asked, (reply) => reply.resume()).on("error", () => {}), PAUSE_MS).unref();
}
