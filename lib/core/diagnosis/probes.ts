import type { FactProbe } from "@/lib/core/bundle";
import type { FactFate } from "./types";

/** A harness asked the agent itself, so no text is matched. A fact that it later recalled did get in. */
export function fateOfProbe({ fact, step, written, read }: FactProbe, asked: number | null): FactFate {
  const told = step ?? null;
  const stored = written || read;
  return {
    text: fact,
    replaces: null,
    origin: "probe",
    lifeline: { told, held: stored && told !== null ? [{ from: told, to: null }] : [], lost: null, asked },
    inMemory: stored,
    inContext: read,
    telling: null,
    cause: read ? "misread" : written ? "not-retrieved" : "never-stored",
    step: told,
    passage: null,
    gap: null,
    method: "probes",
  };
}
