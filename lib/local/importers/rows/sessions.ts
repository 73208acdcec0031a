import type { SessionRules } from "@/lib/core/benchmarks/mapping";
import { type BundleRecord, type Fact, type Place, parseRecord, type Result, Step, textOf } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { type Fields, fieldsAround, findRecords, type UploadFile } from "@/lib/local/files";
import { storyTime } from "../story-time";
import { valuesIn } from "./file-values";
import { plainFields, positionsOf } from "./find";
import { compiled, valuesAt } from "./formulas";

/** A record of one of the mapping's lists, with the session that it is about. */
type Mention = { episode: string; step: string; record: unknown; rules: SessionRules };

function mentionsIn(value: unknown, rules: SessionRules): Mention[] {
  const getterOf = (name: string) => (fields: Fields) => fields[name];
  const [episode, step] = [compiled(rules.episode, getterOf), compiled(rules.step, getterOf)];
  return findRecords({ value }, ({ key, parent }) => typeof key === "number" && parent?.key === rules.list).map(
    (spot) => {
      const fields = { ...fieldsAround(spot, plainFields), ...positionsOf(spot), ...plainFields(spot) };
      return { episode: textOf(episode(fields)), step: textOf(step(fields)), record: spot.value, rules };
    },
  );
}

/** Reads a run's files for what their rows do not say: each session, what it added to memory, and when each fact was told. */
export class Sessions {
  private readonly told = new Map<string, Fact[]>();
  private readonly withSteps = new Set<string>();

  constructor(private readonly lists: readonly SessionRules[]) {}

  async *steps(files: UploadFile[]): AsyncGenerator<BundleRecord> {
    const isFirst = (file: UploadFile): number => Number(file.has(this.lists[0]?.list ?? ""));
    for (const file of this.lists.length ? files.toSorted((a, b) => isFirst(b) - isFirst(a)) : [])
      for await (const values of valuesIn(file))
        for (const { value, place } of values) yield* this.stepsIn(value, place);
  }

  /** Gives each of a result's facts the session that last told it before the question. */
  date(result: Result): void {
    const { episode, step: asked = 0 } = result;
    result.facts &&= result.facts.map((fact) => {
      const earlier = (this.told.get(`${episode} ${fact.text}`) ?? []).filter(({ step = 0 }) => step <= asked);
      return earlier.sort((a, b) => (b.step ?? 0) - (a.step ?? 0))[0] ?? fact;
    });
  }

  private *stepsIn(value: unknown, place: Place): Generator<BundleRecord> {
    const all = this.lists.flatMap((rules) => mentionsIn(value, rules));
    for (const [episode, mentions] of groupBy(all, (mention) => mention.episode)) {
      for (const mention of mentions) this.note(mention);
      const said = (some: Mention[], what: "time" | "messages" | "memories"): unknown[] =>
        some.flatMap(({ record, rules }) => valuesAt(record, rules[what]));
      const [hasMessages, hasMemory] = [said(mentions, "messages").length > 0, said(mentions, "memories").length > 0];
      if (this.withSteps.has(episode) || !(hasMessages || hasMemory)) continue;
      this.withSteps.add(episode);
      // Some harnesses list all of memory after each session. They may cut that list short, so what it lacks was not deleted.
      const held = new Set<unknown>();
      const inOrder = [...groupBy(mentions, (mention) => mention.step)].sort(([a], [b]) => Number(a) - Number(b));
      for (const [step, own] of inOrder) {
        const added = said(own, "memories").filter((text) => !held.has(text) && held.add(text));
        const changes = added.map((text, at) => ({ op: "add", id: `${step}.${at + 1}`, text }));
        const fields = {
          episode,
          step,
          time: storyTime(textOf(said(own, "time")[0])),
          messages: hasMessages ? said(own, "messages") : undefined,
          changes: hasMemory ? changes : undefined,
        };
        yield { kind: "step", step: parseRecord(Step, fields, place), place };
      }
    }
  }

  private note({ episode, step, record, rules }: Mention): void {
    const [text, replaces] = [rules.fact, rules.replaces].map((path) => textOf(valuesAt(record, path)[0]) || undefined);
    if (!text) return;
    const fact = { text, step: Number(step), replaces };
    this.told.get(`${episode} ${text}`)?.push(fact) ?? this.told.set(`${episode} ${text}`, [fact]);
  }
}
