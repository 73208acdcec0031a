import { stringify } from "csv-stringify/sync";
import { isPartial, type Row, rowsOf } from "@/lib/core/boards";
import { numberIn, valueIn } from "@/lib/core/parameters";
import type { SiteBoard } from "@/lib/site/queries/board";
import { cellValue, columnsOf, type FigureColumn, shownColumns } from "../columns";
import { parameterColumnId } from "../parameter-columns";
import { removedNote, rescoringNote } from "../row-text";

type Value = string | number | boolean | null | undefined;
type Field = [heading: string, of: (row: Row) => Value];

function fieldsOf({ id, role, cell, metric }: FigureColumn): Field[] {
  const part = (
    name: string,
    pick: (found: Exclude<ReturnType<typeof cell>, { kind: "fact" } | null>) => Value,
  ): Field => [
    `${id}.${name}`,
    (row) => {
      const found = cell(row);
      return found && found.kind !== "fact" ? pick(found) : null;
    },
  ];
  const value: Field = [id, (row) => cellValue(cell(row))];
  if (!metric) return [value];
  const ends = [part("low", ({ figure }) => figure.low), part("high", ({ figure }) => figure.high)];
  if (role !== "gain")
    return [
      value,
      ...ends,
      part("n", ({ figure }) => figure.n),
      part("trust", (found) => found.kind === "figure" && found.trust),
      ...(role === "main" || role === "ability"
        ? []
        : [part("caveat", (found) => found.kind === "figure" && found.caveat)]),
    ];
  return [
    value,
    ...ends,
    part("baseline", (found) => found.kind === "gain" && found.figure.baseline.run),
    part("lengthsDiffer", (found) => found.kind === "gain" && found.figure.lengthsDiffer),
  ];
}

/** Every parameter, also one that all runs share, so that two exports can be joined. */
function parameterFields(rows: readonly Row[], hide = ""): Field[] {
  const names = new Set(rows.flatMap(({ contender }) => Object.keys(contender.parameters)));
  const fields = [...names].sort().map(
    (name): Field => [
      parameterColumnId(name),
      ({ contender }) => {
        const value = valueIn(contender.parameters, name);
        // As a text, a negative number would be escaped like a formula.
        return value?.startsWith("-") ? (numberIn(value) ?? value) : value;
      },
    ],
  );
  return fields.filter(([id]) => !hide.split(",").includes(id));
}

/** Unrounded, with rates as fractions. A rank is two numbers, since a spreadsheet would read "1-3" as a date. */
export function csv(board: SiteBoard, hide?: string): string {
  const cohorts = new Map(board.cohorts.flatMap(({ rows, label }) => rows.map((row) => [row, label])));
  const fields: Field[] = [
    ["run", ({ contender }) => contender.run],
    ["system", ({ contender }) => contender.system],
    ["reasoner", ({ contender }) => contender.reasoner],
    ["organization", ({ contender }) => contender.organization],
    ["cohort", (row) => cohorts.get(row)],
    ["rankedBy", ({ metric }) => [metric.id, board.ability].filter(Boolean).join(" on ")],
    ["rank.best", ({ ranking }) => ranking?.rank.best],
    ["rank.worst", ({ ranking }) => ranking?.rank.worst],
    ["rank.lengthsDiffer", ({ ranking }) => ranking?.lengthsDiffer],
    ["unranked", ({ unranked }) => unranked?.message],
    ...shownColumns(columnsOf(board, rowsOf(board)), hide)
      .filter(({ role }) => role !== "parameter")
      .flatMap(fieldsOf),
    ["answered", ({ contender }) => contender.report.answered],
    ["expected", ({ contender }) => contender.report.expected],
    ["judge", ({ contender }) => contender.judge],
    ["baseline", ({ contender }) => contender.baseline],
    ["synthetic", ({ contender }) => contender.synthetic],
    ["control", ({ contender }) => contender.isControl],
    ["private", ({ contender }) => !contender.isPublic],
    ["partial", ({ contender, metric, figure }) => figure && isPartial(contender, metric.id)],
    ["scoring", ({ contender }) => contender.scoring],
    ["asOf", () => board.snapshot?.takenAt.toISOString()],
    ["notice", () => removedNote(board.snapshot?.removed ?? 0) ?? rescoringNote(board.rescoring)],
    ...parameterFields(rowsOf(board), hide),
  ];
  const lines = rowsOf(board).map((row) => fields.map(([, of]) => of(row)));
  return stringify([fields.map(([heading]) => heading), ...lines], {
    // Excel reads UTF-8 only after a byte-order mark.
    bom: true,
    record_delimiter: "windows",
    quoted_match: /[\r\n;\t]/,
    escape_formulas: true,
    // A negative gain is a number, and must not be escaped as a formula is.
    cast: { boolean: String, number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}
