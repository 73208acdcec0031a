import { afterEach, expect, test, vi } from "vitest";
import { settleForwarding } from "./forwarded";
import { CLIENT_HEADER } from "./headers";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["no public address", {}, "peer"],
  ["plain HTTP on every interface", { MEMBOARD_URL: "http://lab.example:3000", HOST: "0.0.0.0" }, "peer"],
  ["a public address, on loopback", { MEMBOARD_URL: "http://lab.example" }, "last"],
  ["HTTPS", { MEMBOARD_URL: "https://board.example", HOST: "0.0.0.0" }, "last"],
  ["two proxies", { MEMBOARD_URL: "https://board.example", MEMBOARD_PROXIES: "2" }, "middle"],
])("with %s, the client is the one that can be trusted", (_case, settings, client) => {
  for (const [name, value] of Object.entries({ HOST: "", MEMBOARD_URL: "", ...settings })) vi.stubEnv(name, value);
  const headers = { "x-forwarded-for": "claimed, middle, last", [CLIENT_HEADER]: "claimed" };
  settleForwarding()({ headers, socket: { remoteAddress: "peer" } });
  expect(headers[CLIENT_HEADER]).toBe(client);
});
