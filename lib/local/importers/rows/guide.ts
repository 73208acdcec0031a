import type { Benchmark } from "@/lib/core/benchmarks";
import type { Mapping } from "@/lib/core/benchmarks/mapping";
import type { Declared, Key, KeyTask } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { ASKS, plainName } from "./names";

/** Questions are compared without regard to letter case, the shape of quotes or stray white space. */
export function plainQuestion(question: string): string {
  const lower = question.trim().toLowerCase();
  // Nearly every question is plain already, and one test is far quicker than three replacements.
  if (!/[^ -~]/.test(lower) && !lower.includes("  ")) return lower;
  return lower.replace(/\s+/g, " ").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

/** All that is known before a file is read: what was declared, the benchmark's mapping, and its key. */
export class Guide {
  readonly mapping: Mapping;
  /** The plain names of the fields by which a row says which task it is about. */
  readonly asking: ReadonlySet<string>;
  /** Whether it is known how many tasks a full run has, so that the report can count those that are missing. */
  readonly countsTasks: boolean;
  /** A harness's own ids, where a file of the upload lists each with its question. */
  readonly ownIds = new Map<unknown, KeyTask>();
  private questions?: Map<string, KeyTask[]>;

  constructor(
    readonly declared: Declared,
    readonly benchmark?: Benchmark,
    readonly key: Key | null = null,
    /** Under a hidden key the reading must not depend on the gold, or it would confirm a guess. */
    readonly hidesGold = false,
  ) {
    this.mapping = benchmark?.mapping ?? {};
    const { task = [], question = [] } = this.mapping.fields ?? {};
    const given = [declared.taskColumn ?? [], declared.questionColumn ?? [], task, question].flat();
    this.asking = new Set([...ASKS, ...given.map((name) => plainName(name.split(".").at(-1) ?? ""))]);
    this.countsTasks = Boolean(key ?? benchmark?.tracks.some(({ expected }) => expected));
  }

  withId(id: unknown): KeyTask[] {
    return typeof id === "string" || typeof id === "number" ? (this.key?.find(String(id).trim()) ?? []) : [];
  }

  /** The same for an id in a spelling that the mapping or the upload gives. */
  withAlias(id: unknown): KeyTask[] {
    const exact = this.withId(id);
    const listed = this.ownIds.get(id);
    if (listed && exact.length === 0) return [listed];
    if (exact.length || typeof id !== "string") return exact;
    return (this.mapping.idAliases ?? []).flatMap((alias) =>
      this.withId(id.replace(new RegExp(alias.pattern), alias.id)),
    );
  }

  withQuestion(question: unknown): KeyTask[] {
    if (!this.key || typeof question !== "string" || !question) return [];
    this.questions ??= groupBy(this.key.tasks, (task) => plainQuestion(task.question ?? ""));
    const asked = this.questions.has(question) ? question : plainQuestion(question);
    // Some harnesses save the question with the instruction that they put after it.
    return this.questions.get(asked) ?? this.questions.get(asked.replace(/\?.*/, "?")) ?? [];
  }

  /** A short number is in many keys by chance, so it tells nothing. */
  isInKey(text: string): boolean {
    return (
      text.length > 4 && text.length < 1000 && (this.withId(text).length > 0 || this.withQuestion(text).length > 0)
    );
  }
}
