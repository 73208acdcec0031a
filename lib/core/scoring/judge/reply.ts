import { z } from "zod";
import type { Verdict } from "@/lib/core/bundle";
import { mean } from "@/lib/core/stats";
import { readSpoken } from "./spoken";

export type ReplyForm =
  | { scale: "binary" | "share" }
  /** How many facts each entry has. */
  | { scale: "facts"; counts: number[] }
  | { scale: "rubric"; dimensions: string[] };

export type Judgement = { verdict: Verdict; reason: string | null };

function fieldOf(form: ReplyForm): string {
  if (form.scale === "facts") return '"recalled": a list for each entry, with true or false for each of its facts';
  if (form.scale === "rubric")
    return `"marks": {${form.dimensions.map((name) => `${JSON.stringify(name)}: 0 to 5`).join(", ")}}`;
  return form.scale === "share" ? '"score": a number from 0 to 1' : '"verdict": "correct" or "wrong"';
}

export function describeForm(form: ReplyForm): string {
  return `Reply with one JSON object and nothing else: {"reason": one short sentence, ${fieldOf(form)}}`;
}

const Word = z.stringbool({ truthy: ["correct", "yes"], falsy: ["wrong", "incorrect", "no"] });
const Reasoned = z.object({ reason: z.string().nullable().catch(null) });

/** As in CodeQA, a question is right once half of its facts are recalled, and one with no facts is wrong. */
const shareRight = (questions: boolean[][]): number =>
  mean(questions.map((facts) => Number((mean(facts.map(Number)) ?? 0) >= 0.5))) ?? 0;

function schemaOf(form: ReplyForm): z.ZodType<Verdict> {
  if (form.scale === "facts") {
    const fits = (lists: boolean[][]): boolean => lists.map(({ length }) => length).join() === form.counts.join();
    const recalled = z.array(z.array(z.boolean())).refine(fits);
    return z.object({ recalled }).transform((reply) => shareRight(reply.recalled));
  }
  if (form.scale === "rubric") {
    const marks = z.object(Object.fromEntries(form.dimensions.map((name) => [name, z.number().min(0).max(5)])));
    return z.object({ marks }).transform((reply) => reply.marks);
  }
  if (form.scale === "share") return z.object({ score: z.number().min(0).max(1) }).transform(({ score }) => score);
  return z.union([Word, z.object({ verdict: Word }).transform(({ verdict }) => verdict)]);
}

/** JSON keeps the last of two equal names, so a judge that quoted an answer unescaped could be overruled by it. */
const statesTwice = (json: string): boolean =>
  (json.match(/(?<!\\)"(verdict|score|recalled|marks)"\s*:/g) ?? []).length > 1;

function parseBody(body: string): unknown {
  try {
    return statesTwice(body) ? null : JSON.parse(body);
  } catch {
    return body.replace(/\.$/, "");
  }
}

/** The reply must be the object that was asked for, or a verdict's one word. Null is unreadable, and so ungraded. */
export function readJudgement(reply: string, form: ReplyForm): Judgement | null {
  return readSpoken(reply, (spoken) => {
    const value = parseBody(spoken);
    const verdict = schemaOf(form).safeParse(value).data;
    return verdict === undefined ? null : { verdict, reason: Reasoned.safeParse(value).data?.reason ?? null };
  });
}
