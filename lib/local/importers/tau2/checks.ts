import { z } from "zod";
import { type Check, type Result, Text } from "@/lib/core/bundle";
import { incidental, Label, maybe } from "../foreign";
import { Arguments } from "./messages";

const Action = z.object({ name: z.string(), arguments: maybe(Arguments), compare_args: maybe(z.array(z.string())) });
const Basis = maybe(z.array(z.string()));
const Verdict = z.object({ met: z.boolean(), justification: Label });

export const RewardInfo = z.object({
  reward: z.number(),
  reward_basis: Basis,
  reward_breakdown: maybe(z.record(z.string(), z.number())),
  db_check: maybe(z.object({ db_match: z.boolean(), db_reward: maybe(z.number()) })),
  env_assertions: maybe(z.array(Verdict.extend({ env_assertion: incidental(z.object({ func_name: z.string() })) }))),
  action_checks: maybe(z.array(z.object({ action: Action, action_match: z.boolean() }))),
  communicate_checks: maybe(z.array(Verdict.extend({ info: Text }))),
  nl_assertions: maybe(z.array(Verdict.extend({ nl_assertion: Label }))),
  info: incidental(z.object({ note: Label })),
});
export type RewardInfo = z.infer<typeof RewardInfo>;

export const Criteria = z.object({
  actions: maybe(z.array(Action)),
  communicate_info: maybe(z.array(Text)),
  reward_basis: Basis,
});
export type Criteria = z.infer<typeof Criteria>;

type Criterion = NonNullable<Result["criteria"]>[number];

const DEFAULT_BASIS = ["DB", "COMMUNICATE"];
const NORMAL_ENDINGS = ["user_stop", "agent_stop"];

const toCall = ({ name, arguments: expected = {}, compare_args }: z.infer<typeof Action>): Criterion => ({
  name: `ACTION ${name}`,
  detail: JSON.stringify(expected),
  expects: { call: name, arguments: expected, compare: compare_args },
});

const toSay = (say: string): Criterion => ({ name: `COMMUNICATE ${say}`, expects: { say } });

function checksByComponent(info: RewardInfo): Map<string, Check[]> {
  const { db_check: db, env_assertions = [], action_checks = [], communicate_checks = [], nl_assertions = [] } = info;
  return new Map(
    Object.entries({
      DB: db ? [{ name: "DB", passed: db.db_match && db.db_reward !== 0 }] : [],
      ENV_ASSERTION: env_assertions.map(({ env_assertion, met }) => ({
        name: `ENV_ASSERTION ${env_assertion?.func_name ?? ""}`.trim(),
        passed: met,
      })),
      ACTION: action_checks.map(({ action, action_match }) => ({ ...toCall(action), passed: action_match })),
      COMMUNICATE: communicate_checks.map(({ info: text, met }) => ({ ...toSay(text), passed: met })),
      NL_ASSERTION: nl_assertions.map(({ nl_assertion = "", met, justification }) => ({
        name: `NL_ASSERTION ${nl_assertion}`.trim(),
        passed: met,
        detail: justification,
      })),
    }),
  );
}

/** A simulation's stated reward with all that it was made from. Only components in the reward's basis count. */
export function outcomeOf(
  info: RewardInfo | undefined,
  ending: string | undefined,
  criteria?: Criteria,
): Pick<Result, "reward" | "checks" | "criteria"> {
  if (ending !== undefined && !NORMAL_ENDINGS.includes(ending))
    return { reward: info?.reward, checks: [{ name: "Ended normally", passed: false, detail: ending }] };
  if (!info) return {};
  const { reward, reward_breakdown: breakdown } = info;
  const byComponent = checksByComponent(info);
  const stored = [...byComponent.values()].some(({ length }) => length) || breakdown;
  const ownBasis = criteria && stored ? (criteria.reward_basis ?? DEFAULT_BASIS) : [];
  const basis = new Set([...(info.reward_basis ?? Object.keys(breakdown ?? {})), ...ownBasis]);
  for (const component of basis) {
    const own = byComponent.get(component) ?? [];
    const stated = breakdown?.[component];
    // A component whose single checks were not kept, or do not explain its zero, stands on the upload's word.
    if (stated !== undefined && (own.length === 0 || (stated === 0 && own.every(({ passed }) => passed))))
      byComponent.set(component, [...own, { name: component, passed: stated !== 0 }]);
  }
  const checks = [...byComponent].flatMap(([component, own]) =>
    own.map((check) => ({ ...check, counts: basis.has(component) })),
  );
  const unexplained = reward === 0 && !breakdown && [...basis].some((part) => !byComponent.get(part)?.length);
  if (unexplained) checks.push({ name: "Checks that the file does not hold", passed: false, counts: true });
  const expected = criteria && [
    ...(criteria.actions ?? []).map((action) => ({ ...toCall(action), counts: basis.has("ACTION") })),
    ...(criteria.communicate_info ?? []).map((text) => ({ ...toSay(text), counts: basis.has("COMMUNICATE") })),
  ];
  const listsKept = info.action_checks ?? info.communicate_checks ?? info.db_check;
  return { reward, checks, criteria: listsKept && expected };
}
