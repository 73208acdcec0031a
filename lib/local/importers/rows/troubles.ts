import type { BundleRecord, Place } from "@/lib/core/bundle";
import { countOf } from "@/lib/core/format-count";
import { groupBy } from "@/lib/core/stats/group-by";
import { noticed } from "../foreign";

/** Something amiss with a row. `problem` is a sentence, given the rows that have it, such as "3 rows". */
export type Trouble = { code: string; problem: (rows: string) => string; remedy: string; place: Place };

/** One warning for each kind of trouble, worded by the first row that has it. */
export const warningsOf = (troubles: Trouble[]): BundleRecord[] =>
  [...groupBy(troubles, ({ code }) => code).values()].map((alike) => {
    const { code, problem, remedy, place } = alike[0] as Trouble;
    const message = problem(countOf(alike.length, "row"));
    return noticed({ code, severity: "warning", message, remedy }, place);
  });
