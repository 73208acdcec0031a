import { z } from "zod";
import { type BundleRecord, Id, type Place, parseAt, type Result } from "@/lib/core/bundle";
import type { Row } from "@/lib/local/files";
import { Amount, incidental, Label, maybe, noticed } from "../foreign";
import { stepRecords } from "../transcript";
import { Criteria, outcomeOf, RewardInfo } from "./checks";
import { agentTokens, chatMessage, conductOf, openingRequest, Tau2Message } from "./messages";

export const Tau2Task = z.object({
  id: Id,
  evaluation_criteria: maybe(Criteria),
  user_scenario: incidental(
    z.object({
      instructions: z.union([
        z.string(),
        z.object({ reason_for_call: z.string() }).transform((told) => told.reason_for_call),
      ]),
    }),
  ),
});
export type Tau2Task = z.infer<typeof Tau2Task>;

const Simulation = z.object({
  id: incidental(Id),
  task_id: Id,
  trial: maybe(z.int()),
  termination_reason: maybe(z.string()),
  reward_info: maybe(RewardInfo),
  messages: maybe(z.array(Tau2Message)),
  agent_cost: Amount,
  duration: Amount,
  info: incidental(z.object({ error_type: Label })),
});
type Simulation = z.infer<typeof Simulation>;

const DROPPED = "infrastructure_error";

/** Upstream counts every simulation, whatever its trial number. Only one that is there twice keeps a taken number. */
class Trials {
  private readonly tasks = new Map<string, { taken: Set<number>; next: number; byId: Map<string, number> }>();

  numberOf({ id, task_id, trial }: Simulation): number {
    const task = this.tasks.get(task_id) ?? { taken: new Set<number>(), next: 0, byId: new Map<string, number>() };
    this.tasks.set(task_id, task);
    const name = `${trial} ${id}`;
    const known = id === undefined && trial === undefined ? undefined : task.byId.get(name);
    const number = known ?? (trial === undefined || task.taken.has(trial) ? task.next : trial);
    task.taken.add(number);
    task.byId.set(name, number);
    task.next = Math.max(task.next, number + 1);
    return number;
  }

  fewerThan(planned: number): number {
    return [...this.tasks.values()].filter(({ taken }) => taken.size < planned).length;
  }
}

type ResultSet = {
  domain: string;
  tasks: ReadonlyMap<string, Tau2Task>;
  plannedTrials?: number;
  simulations: AsyncIterable<Row>;
  place: Place;
};

export async function* simulationRecords(set: ResultSet): AsyncGenerator<BundleRecord> {
  const { domain: track, tasks, plannedTrials = 1 } = set;
  const trials = new Trials();
  let dropped = 0;
  for await (const { value, place } of set.simulations) {
    const simulation = parseAt(Simulation, value, place);
    const { task_id: task, termination_reason: ending, messages = [] } = simulation;
    if (ending === DROPPED) {
      dropped++;
      yield { kind: "result", result: { task, track, error: simulation.info?.error_type ?? DROPPED }, place };
      continue;
    }
    const [episode, trial] = [`${track}/${task}`, trials.numberOf(simulation)];
    const listed = tasks.get(task);
    const result: Result = {
      task,
      track,
      trial,
      episode,
      question: listed?.user_scenario?.instructions ?? openingRequest(messages),
      ...outcomeOf(simulation.reward_info, ending, listed?.evaluation_criteria),
      conduct: conductOf(messages),
      usage: { ...agentTokens(messages), costUsd: simulation.agent_cost, seconds: simulation.duration },
      metadata: { ending },
    };
    yield { kind: "result", result, place };
    yield* stepRecords({ episode, trial, messages: messages.map(chatMessage) }, place);
  }
  if (dropped) {
    const message = `Simulations of ${track} that ended in an infrastructure error are left out, as in tau2-bench: ${dropped} in all.`;
    yield noticed({ code: "dropped-trials", severity: "info", track, message }, set.place);
  }
  const short = trials.fewerThan(plannedTrials);
  if (short) {
    const message = `The run planned ${plannedTrials} trials, and ${short} of its tasks in ${track} have fewer. pass^k goes only up to the fewest.`;
    yield noticed(
      { code: "missing-trials", severity: "warning", track, message, remedy: "Resume the run." },
      set.place,
    );
  }
}
