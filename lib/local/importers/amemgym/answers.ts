import { z } from "zod";
import { type FactProbe, type Result, Text } from "@/lib/core/bundle";
import { Amount } from "../foreign";

/** `answer` counts from 0 and `response` from 1, so neither is read: the two states decide. */
const Asked = z.object({
  query: z.string(),
  answer_state: z.array(Text),
  response_state: z.array(Text).nullish(),
  answer_choice: z.string().nullish(),
  response_choice: z.string().nullish(),
  json_error: z.boolean().nullish(),
  llm_usage_statistics: z.object({ input_tokens: Amount, output_tokens: Amount, time_elapsed: Amount }).nullish(),
  scores: z.object({ accuracy: Amount }).nullish(),
});
type Asked = z.infer<typeof Asked>;

/** A period that has not been run yet holds nulls. */
const byPeriodAndQuestion = <Cell extends z.ZodType>(cell: Cell): z.ZodArray<z.ZodArray<z.ZodNullable<Cell>>> =>
  z.array(z.array(cell.nullable()));

export const Answers = byPeriodAndQuestion(Asked);

const StateProbe = z.object({
  info_type: z.string(),
  answer_state: Text,
  response_state: z.unknown().optional(),
  write_pos: z.int().nonnegative(),
});
export const Diagnosis = byPeriodAndQuestion(z.object({ results: z.array(StateProbe) }));
export type Diagnosis = z.infer<typeof Diagnosis>;

export const Metrics = z.object({ accuracy: byPeriodAndQuestion(z.union([z.number(), z.nan()])) });

export const inWords = (name: string): string => name.replaceAll("_", " ");

const passed = (probe: z.infer<typeof StateProbe>): boolean => String(probe.response_state) === probe.answer_state;

/** A failed probe is a write failure if it also failed in the period that told the fact. One that passes was written. */
export function probesOf(diagnosis: Diagnosis, period: number, question: number): FactProbe[] | undefined {
  return diagnosis[period]?.[question]?.results.map((probe) => {
    const whenTold = diagnosis[probe.write_pos]?.[question]?.results.find(
      ({ info_type }) => info_type === probe.info_type,
    );
    return {
      fact: `${inWords(probe.info_type)}: ${inWords(probe.answer_state)}`,
      step: probe.write_pos,
      written: passed(probe) || (whenTold !== undefined && passed(whenTold)),
      read: passed(probe),
    };
  });
}

export function resultOf(
  asked: Asked,
  user: string,
  period: number,
  question: number,
  factProbes?: FactProbe[],
): Result {
  const usage = asked.llm_usage_statistics;
  return {
    task: `${user}#${period}-${question}`,
    track: "base",
    episode: user,
    step: period,
    slices: { period: String(period) },
    question: asked.query,
    gold: asked.answer_state.map(inWords).join("; "),
    answer: asked.response_state?.map(inWords).join("; "),
    facts: factProbes?.map(({ fact, step }) => ({ text: fact, step })),
    factProbes,
    usage: usage
      ? { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens, seconds: usage.time_elapsed }
      : undefined,
    metadata: {
      "right option": asked.answer_choice,
      "chosen option": asked.response_choice,
      ...(asked.json_error && { "chosen at random": true }),
    },
  };
}
