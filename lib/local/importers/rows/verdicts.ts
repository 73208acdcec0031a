import { isObject, textOf } from "@/lib/core/bundle";
import type { Cast } from "./cast";
import { ERROR_WORD, lookUp, NO_VALUE, verdictOf } from "./cells";
import type { Found } from "./find";
import { type Field, valueAt } from "./survey";
import type { Trouble } from "./troubles";

/** `failure` is set where the harness wrote that the task errored, in place of a verdict. */
type Judged = { verdict?: unknown; failure?: string; trouble?: Omit<Trouble, "place"> };

const remedy = "If another field is the verdict, say so: in the run's Settings, or with --verdict-column.";
export const JUDGE_FAILED: Judged["trouble"] = {
  code: "failed-verdicts",
  problem: (rows) => `The harness's judge failed on ${rows}.`,
  remedy: "They stay in every figure, as the benchmark's own rule has it. Judge them again.",
};

const isRubric = (value: unknown): boolean =>
  isObject(value) && !("score" in value) && Object.values(value).every((mark) => typeof mark === "number");

/** Marks become a verdict only once the owner names their field. They are taken to be out of 5, 10 or 100. */
function topMark({ values }: Field): number {
  const highest = Math.max(...[...values.keys()].map(Number).filter(Number.isFinite));
  return [1, 5, 10, 100].find((top) => highest <= top) ?? 1;
}

/** Reads a row's verdict from the first of its fields that has one, and compares the others with it. */
export function verdictReader(cast: Cast): (found: Found) => Judged {
  const { isLog, rules } = cast;
  const fields = cast.of("verdict");
  const isDeclared = cast.roles.get("verdict")?.by === "declared";
  const top = fields[0] && isDeclared ? topMark(fields[0]) : 1;
  const words = rules.values?.verdict;
  return (found) => {
    let first: { name: string; verdict: number | boolean } | undefined;
    let unread: { name: string; value: unknown } | undefined;
    for (const field of fields) {
      const { name } = field;
      const value = valueAt(found, field);
      if (!first && !isDeclared && words?.["*"] !== undefined && !Object.hasOwn(words, textOf(value).trim()))
        if (words["*"] !== "*") return { verdict: verdictOf(words["*"]), trouble: JUDGE_FAILED };
      if (value === undefined || (typeof value === "string" && NO_VALUE.test(value))) continue;
      if (!first && !isLog && name === "verdict" && isRubric(value)) return { verdict: value };
      if (!first && typeof value === "string" && ERROR_WORD.test(value)) return { failure: value };
      const verdict = verdictOf(top > 1 ? Number(value) / top : (lookUp(words, value) ?? value));
      if (verdict === undefined) unread ??= { name, value };
      else if (!first) first = { name, verdict };
      else if (Number(first.verdict) >= 0.5 !== Number(verdict) >= 0.5) {
        const used = first.name;
        const problem = (rows: string) =>
          `The verdict in "${used}" was used, but "${name}" disagrees with it on ${rows}.`;
        return { verdict: first.verdict, trouble: { code: "verdicts-disagree", problem, remedy } };
      }
    }
    if (first || !unread) return { verdict: first?.verdict };
    // In a table this is left for the schema to refuse.
    if (!isLog) return { verdict: textOf(unread.value) };
    const problem = (rows: string) =>
      `On ${rows}, "${unread.name}" says neither right nor wrong, and so is no verdict.`;
    return { trouble: { code: "unread-verdict", problem, remedy } };
  };
}
