import { z } from "zod";

// What the server and a renderer say to each other, beside the requests themselves.

/** Any program on the machine can reach a renderer's port, so a request must show that the server passed it on. */
export const PASS_HEADER = "x-memboard-pass";

export const FromRenderer = z.union([
  z.object({ port: z.int(), pass: z.string() }),
  z.object({ closedPack: z.string() }),
]);
export type FromRenderer = z.infer<typeof FromRenderer>;

export const ToRenderer = z.object({ closePack: z.string() });
export type ToRenderer = z.infer<typeof ToRenderer>;
