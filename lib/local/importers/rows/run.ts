import type { Notice } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import type { Cast } from "./cast";
import { aboutValue, cutoffIn, type Leaf } from "./header";
import { ABOUT } from "./names";
import { type Row, readSheet } from "./row";
import type { Sheet } from "./sheets";

/** The sheets that make up one run. The first, its `lead`, is the one that it is known by. */
export class Run {
  readonly sheets: Sheet[];
  /** The files with no rows that describe it. */
  summaries: UploadFile[] = [];
  readonly notices: Notice[] = [];

  constructor(
    readonly lead: Sheet,
    /** The rows of its sheets, merged. They are absent where one sheet alone can be streamed. */
    private readonly rows?: Row[],
  ) {
    this.sheets = [lead];
  }

  get casts(): Cast[] {
    return this.sheets.map(({ cast }) => cast);
  }

  get filesWithRows(): UploadFile[] {
    return [...new Set(this.sheets.flatMap(({ files }) => files))];
  }

  get header(): Leaf[] {
    return this.lead.source.headerOf([...this.filesWithRows, ...this.summaries]);
  }

  /** Placing changes a result, and the rows may be asked for again, so those that are held are copied. */
  async *read(): AsyncGenerator<Row[]> {
    if (this.rows) yield this.rows.map((row) => ({ ...row, result: { ...row.result } }));
    else yield* readSheet(this.lead, this.summaries);
  }

  about(what: Exclude<keyof typeof ABOUT, "benchmark">): string | undefined {
    return aboutValue(this.header, [...(this.lead.cast.guide.mapping.about?.[what] ?? []), ...ABOUT[what]]);
  }

  /** In most harnesses "retrieval" is a way to answer. In one that judges each cutoff, it is a run with no answers. */
  onlyRetrieved(): boolean {
    const { answerColumn, verdictColumn } = this.lead.cast.guide.declared;
    const mode = cutoffIn(this.lead.label) ? /^retriev/i : /^retriev.*only/i;
    return mode.test(this.about("mode") ?? "") && !answerColumn && !verdictColumn;
  }
}
