import { mkdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { fromEnvironment } from "@/lib/local/from-environment";
import { ThreadSettings } from "@/lib/local/pipeline/threads";

/** A busy web process takes up to 600 MB, so a large machine does not get one for every core unasked. */
const USUAL_MOST_PROCESSES = 8;

const Environment = ThreadSettings.extend({
  PORT: z.coerce.number().int().min(0).max(65535).default(3000),
  HOST: z.string().default("127.0.0.1"),
  MEMBOARD_DATA: z.string().default("data"),
  MEMBOARD_URL: z.url({ protocol: /^https?$/ }).optional(),
  // An address with a user and a socket in place of a host is no URL, though PostgreSQL takes it.
  DATABASE_URL: z
    .string()
    .trim()
    .regex(/^postgres(ql)?:\/\//, "expected a postgresql:// address")
    .optional(),
  S3_BUCKET: z.string().optional(),
  MEMBOARD_CACHE_MB: z.coerce.number().positive().default(10_240),
  MEMBOARD_WEB_PROCESSES: z.coerce
    .number()
    .int()
    .min(1)
    .max(64)
    .default(Math.min(availableParallelism(), USUAL_MOST_PROCESSES)),
  MEMBOARD_WORKER: z.enum(["on", "off"]).default("on"),
  MEMBOARD_RUN_MINUTES: z.coerce.number().positive().max(10_000).default(30),
  MEMBOARD_LOG: z.enum(["error", "warn", "info"]).optional(),
});
type Environment = z.infer<typeof Environment>;

export const environment = (): Environment => fromEnvironment(Environment);

/** The address at which people reach the site. */
export function siteUrl(): string {
  const { MEMBOARD_URL, HOST, PORT } = environment();
  const host = ["0.0.0.0", "::"].includes(HOST) ? "localhost" : HOST;
  return new URL(MEMBOARD_URL ?? `http://${host.includes(":") ? `[${host}]` : host}:${PORT}`).origin;
}

/** A folder inside the data folder, created if need be. Only its owner may read it, as it holds keys and secrets. */
export function dataFolder(name = ""): string {
  const folder = join(resolve(/* turbopackIgnore: true */ environment().MEMBOARD_DATA), name);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

export const catalogProvider = (): "sqlite" | "postgresql" => (environment().DATABASE_URL ? "postgresql" : "sqlite");
