import type { BundleRecord, Place } from "@/lib/core/bundle";
import { noticed } from "../foreign";

/** Something amiss with a row. `problem` is a sentence, given the rows that have it, such as "3 rows". */
export type Trouble = { code: string; problem: (rows: string) => string; remedy: string };

/** Makes one warning for each kind of trouble, worded by the first row that has it. */
export class Troubles {
  private readonly byCode = new Map<string, Trouble & { rows: number; place: Place }>();

  add(trouble: Trouble, place: Place): void {
    const known = this.byCode.get(trouble.code) ?? { ...trouble, rows: 0, place };
    this.byCode.set(trouble.code, { ...known, rows: known.rows + 1 });
  }

  notices(): BundleRecord[] {
    return [...this.byCode.values()].map(({ code, problem, remedy, rows, place }) => {
      const message = problem(rows === 1 ? "1 row" : `${rows.toLocaleString("en")} rows`);
      return noticed({ code, severity: "warning", message, remedy }, place);
    });
  }
}

export const repeatedLine = (name = ""): Trouble => ({
  code: "repeated-line",
  problem: (rows) => `The file has ${rows} with the "${name}" of an earlier one. Only the first counts.`,
  remedy: "A harness may append when it is run again. Remove the line that should not count.",
});

export const reworded = (question = ""): Trouble => ({
  code: "reworded-question",
  problem: (rows) =>
    `In ${rows}, the question is worded differently from the key's, such as "${question.slice(0, 200)}". Each was placed by its position, gold and like wording.`,
  remedy: "Check that the harness ran on the benchmark's own dataset file.",
});
