import { expect, test } from "vitest";
import { plantFaults } from "@/lib/testing/planted-faults";
import { replayEpisode } from "@/lib/testing/replay";
import { diagnose, EpisodeRecord } from "./index";

const SEED = Number(process.env.SEED ?? 1);
const FAULTS = 1000;

test.each([
  ["quoted", 0.99],
  ["reworded", 0.9],
] as const)(
  "where memory has the fact %s, cause and step are right for %d of planted faults",
  (wording, least) => {
    const wrong = plantFaults(SEED, FAULTS, wording).filter(({ steps, task, result, cause, step }) => {
      const found = diagnose({ task, result, failed: true }, new EpisodeRecord(replayEpisode("e", 0, steps)));
      return found.cause !== cause || found.step !== step;
    });
    console.info(`${wording}: ${FAULTS - wrong.length} of ${FAULTS} right`);
    expect(1 - wrong.length / FAULTS).toBeGreaterThanOrEqual(least);
  },
  60_000,
);
