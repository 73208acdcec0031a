import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { total } from "@/lib/core/stats";
import { storiesOf } from "../world";
import { Beliefs } from "./beliefs";
import { linesOf } from "./memory";
import { answer, probe, trackedFrom } from "./reasoner";

const WHERE = "Which city does Ada live in now?";

describe("the reasoner", () => {
  test.each([
    [[], "unknown"],
    [["Ada: Porto is home.", "Ada: We are in Ghent now."], "Ghent"],
    [["Ada: We are in Ghent now.", "Ada: I miss Porto."], "Ghent"],
    [["Ada: I miss Porto."], "unknown"],
    [["Ada: Mara is in Leeds."], "unknown"],
  ])("reads %j as %s", (context, city) => {
    expect(answer(WHERE, undefined, context)).toBe(city);
  });

  test("a probe's token holds its distribution, as the rules give it", () => {
    // Ghent weighs 1 and Porto 0.3, and twelve cities share a prior of 0.1.
    const { text, logprobs } = probe([{ name: "home", start: "Ada", path: ["home"] }], ["Ada: Porto", "Ada: Ghent"]);
    const [first, second, third] = logprobs.content[0].top_logprobs;
    expect(text).toBe("home: Ghent");
    expect([first.token, second.token]).toEqual(["Ghent", "Porto"]);
    expect(Math.exp(first.logprob)).toBeCloseTo((1 + 0.1 / 12) / 1.4, 4);
    expect(Math.exp(second.logprob)).toBeCloseTo((0.3 + 0.1 / 12) / 1.4, 4);
    expect(Math.exp(third.logprob)).toBeCloseTo(0.1 / 12 / 1.4, 4);
  });

  test("a late link of a chain is of no use until the link before it is found", () => {
    const question = "In which town was the captain of the Osprey born?";
    const born = "Captain Norrick was born in Oxmarsh.";
    expect(answer(question, undefined, [born])).toBe("unknown");
    expect(answer(question, undefined, [born, "Captain Norrick had the Osprey."])).toBe("Oxmarsh");
  });

  test("every belief sums to one, whatever part of an episode is remembered", () => {
    const episodes = storiesOf(3, 2).map(({ steps }) => steps.flatMap(linesOf).map(({ text }) => text));
    const remembered = fc.constantFrom(...episodes).chain((all) => fc.tuple(fc.constant(all[0]), fc.subarray(all)));
    fc.assert(
      fc.property(remembered, ([first, lines]) => {
        const beliefs = new Beliefs(lines);
        for (const { start, path } of trackedFrom(first))
          for (const belief of beliefs.along(start, path)) expect(total([...belief.values()])).toBeCloseTo(1, 9);
      }),
    );
  });
});
