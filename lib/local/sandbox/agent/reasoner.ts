import type { Answer, Probe } from "@/lib/core/bundle";
import { fill, named, relations, suggestions, UNKNOWN, valuesOf } from "../wording";
import { Beliefs, type Distribution, ranked } from "./beliefs";
import { firstOf, type Query, understand } from "./reading";

export const REASONER = "Rule-based reasoner (no model)";

/** Below this probability it says that it does not know. */
const SURE_ENOUGH = 0.3;
const TOP_LOGPROBS = 5;
const PROFILE = ["home", "job", "hobby", "goal", "work-worry", "family-worry"];

/** The most values that any belief ranges over, and so the vocabulary of a probe's tokens. */
export const VOCABULARY = Math.max(...Object.keys(relations).map((relation) => valuesOf(relation).length));

function likeliest(distribution: Distribution | undefined): string | undefined {
  const [value, chance = 0] = (distribution && ranked(distribution)[0]) ?? [];
  return chance >= SURE_ENOUGH ? value : undefined;
}

/** Answers from the question's text and the lines that memory hands over. It keeps nothing back: that is memory's job. */
export function answer(question: string, options: string[] | undefined, context: string[]): Answer {
  const query = understand(question);
  const beliefs = new Beliefs(context);
  const fields = (query?.fields ?? []).map((field) => ({
    ...field,
    relation: field.path.at(-1) ?? "",
    value: likeliest(beliefs.along(field.start, field.path).at(-1)),
  }));
  const [first] = fields;
  if (!query || !first) return UNKNOWN;
  switch (query.ask.reply) {
    case "value":
      return first.value ?? UNKNOWN;
    case "earlier":
      return beliefs.succession(first.start, first.relation).at(-2) ?? UNKNOWN;
    case "sequence":
      return beliefs.succession(first.start, first.relation);
    case "choice":
      return suggestions[first.value ?? ""] ?? options?.[0] ?? UNKNOWN;
    case "fields":
      return Object.fromEntries(fields.map(({ name, value }) => [name, value ?? UNKNOWN]));
    case "prose": {
      const sentences = fields.flatMap(({ relation, start: subject, value }) =>
        value ? fill(named(relations, relation).say, { user: query.user, subject, value }) : [],
      );
      return [query.ask.opening, ...sentences].join(" ");
    }
  }
}

/** What to keep track of: the task that an episode's first line sets or, if it sets none, the speaker's profile. */
export function trackedFrom(firstLine: string): Query["fields"] {
  const start = firstOf("user", firstLine) ?? "";
  return understand(firstLine)?.fields ?? PROFILE.map((name) => ({ name, start, path: [name] }));
}

/** One token for each thing tracked, with the reasoner's distribution over it as that token's log-probabilities. */
export function probe(tracked: Query["fields"], memory: string[]): Probe {
  const beliefs = new Beliefs(memory);
  const things = tracked.flatMap(({ start, path }) =>
    beliefs.along(start, path).map((distribution, hop) => ({ name: path[hop], distribution })),
  );
  const content = things.map(({ distribution }, at) => {
    const top = ranked(distribution)
      .slice(0, TOP_LOGPROBS)
      .map(([value, chance]) => ({
        token: at ? `; ${value}` : value,
        logprob: Math.round(Math.log(chance) * 1e4) / 1e4,
      }));
    return { ...top[0], top_logprobs: top };
  });
  const text = things.map(({ name, distribution }) => `${name}: ${likeliest(distribution) ?? UNKNOWN}`).join("; ");
  return { text, logprobs: { content } };
}
