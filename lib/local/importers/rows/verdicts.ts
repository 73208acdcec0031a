import { type BundleRecord, isObject, type Place, textOf } from "@/lib/core/bundle";
import { noticed } from "../foreign";
import type { Cast } from "./cast";
import { ERROR_WORD, lookUp, NO_VALUE, verdictOf } from "./cells";
import type { Found } from "./find";
import { type Field, valueAt } from "./survey";

const isRubric = (value: unknown): boolean =>
  isObject(value) && !("score" in value) && Object.values(value).every((mark) => typeof mark === "number");

/** Marks become a verdict only once the owner names their field. They are taken to be out of 5, 10 or 100. */
function topMark({ values }: Field): number {
  const highest = Math.max(...[...values.keys()].map(Number).filter(Number.isFinite));
  return [1, 5, 10, 100].find((top) => highest <= top) ?? 1;
}

/** Reads each row's verdict, and counts the rows whose verdicts contradict each other or cannot be read. */
export class Verdicts {
  private readonly troubles = new Map<string, { code: string; rows: number; place: Place }>();
  private readonly top: number;

  constructor(private readonly cast: Cast) {
    const [field] = cast.of("verdict");
    this.top = field && cast.roles.get("verdict")?.by === "declared" ? topMark(field) : 1;
  }

  /** `failure` is set where the harness wrote that the task errored, in place of a verdict. */
  of(found: Found): { verdict?: unknown; failure?: string } {
    const { rules } = this.cast;
    let first: { name: string; verdict: number | boolean } | undefined;
    let unread: { name: string; value: unknown } | undefined;
    for (const field of this.cast.of("verdict")) {
      const { name } = field;
      const value = valueAt(found, field);
      if (value === undefined || (typeof value === "string" && NO_VALUE.test(value))) continue;
      if (!first && !rules && name === "verdict" && isRubric(value)) return { verdict: value };
      if (!first && typeof value === "string" && ERROR_WORD.test(value)) return { failure: value };
      const verdict = verdictOf(
        this.top > 1 ? Number(value) / this.top : (lookUp(rules?.values?.verdict, value) ?? value),
      );
      if (verdict === undefined) unread ??= { name, value };
      else if (!first) first = { name, verdict };
      else if (Number(first.verdict) >= 0.5 !== Number(verdict) >= 0.5)
        this.count(
          "verdicts-disagree",
          `The verdict in "${first.name}" was used, but "${name}" disagrees with it`,
          found,
        );
    }
    if (first || !unread) return { verdict: first?.verdict };
    // In a table this is left for the schema to refuse.
    if (!rules) return { verdict: textOf(unread.value) };
    this.count("unread-verdict", `"${unread.name}" says neither right nor wrong, and so counts as no verdict,`, found);
    return {};
  }

  notices(): BundleRecord[] {
    const remedy = "If another field is the verdict, say so: in the run's Settings, or with --verdict-column.";
    return [...this.troubles].map(([problem, { code, rows, place }]) => {
      const message = `${problem} on ${rows.toLocaleString("en")} ${rows === 1 ? "row" : "rows"}.`;
      return noticed({ code, severity: "warning", message, remedy }, place);
    });
  }

  private count(code: string, problem: string, { place }: Found): void {
    const known = this.troubles.get(problem) ?? { code, rows: 0, place };
    known.rows++;
    this.troubles.set(problem, known);
  }
}
