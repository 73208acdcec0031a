import { expect, test } from "vitest";
import { Declared, declaredWhere, describeChanges } from "./declared";
import { declaredText, pairsField } from "./declared-field";

const Pairs = pairsField({ label: "Settings", hint: "How it was set up." });

test("pairs read alike from repeated flags, a form's lines and JSON, in any order", () => {
  const stored = '{"k":"10","prompt":"a=b"}';
  for (const given of [["prompt=a=b", "k=10"], " k = 10\r\n\r\nprompt=a=b\r\n", { prompt: "a=b", k: 10 }])
    expect(JSON.stringify(Pairs.parse(given))).toBe(stored);
  expect(declaredText(JSON.parse(stored))).toBe("k=10\nprompt=a=b");
  expect(Pairs.safeParse(["k"]).error?.issues[0]?.message).toBe("expected NAME=VALUE");
  expect(Pairs.safeParse(Array.from({ length: 51 }, (_, n) => `k${n}=1`)).success).toBe(false);
});

test("the history words a change from each field's label", () => {
  const before = Declared.parse({ judge: "j", acceptServerFigures: "true", countMissingAsWrong: false });
  expect(describeChanges(before, { organization: "Lab" })).toEqual([
    "judge is as the files say",
    "organisation is “Lab”",
    "no longer: the server's figures replace its claims",
  ]);
});

test("fields are picked by their traits", () => {
  const declared = { system: "A", reasoner: "m", track: "qa" };
  expect(declaredWhere(declared, (field) => !field.onlyDescribes)).toEqual({ track: "qa" });
  expect(declaredWhere(declared, (field) => field.holdsFor !== "lead")).toEqual({ reasoner: "m", track: "qa" });
});
