import { type Cause, type Funnel, type FunnelFigures, type LostAt, Stage } from "@/lib/core/bundle";
import type { Diagnosis } from "@/lib/core/diagnosis";
import { total } from "@/lib/core/stats";

/** How far the facts of one task got, and which stages its run's record shows. */
export type Journey = { lostAt: LostAt; showsMemory: boolean; showsContext: boolean };

/** In the order in which a fact travels. A leak is no loss, and an unknown cause cannot be put at any stage. */
const STAGE_OF: [Cause, Stage | null][] = [
  ["leaked", null],
  ["never-stored", "stored"],
  ["stale", "stored"],
  ["forgotten", "kept"],
  ["not-retrieved", "retrieved"],
  ["not-in-context", "retrieved"],
  ["unknown", null],
  ["misread", "answered"],
];

/** Null where the task's facts could not be followed. A task that passed may have lost a fact, and been right anyway. */
export function journeyOf(diagnosis: Diagnosis | null): Journey | null {
  if (!diagnosis) return null;
  const { cause: failure, facts } = diagnosis;
  const [, stage] =
    STAGE_OF.find(([cause]) => (failure ? failure === cause : facts.some((f) => f.cause === cause))) ?? [];
  if (!stage) return null;
  return {
    lostAt: stage === "answered" && !failure ? "nowhere" : stage,
    showsMemory: facts.some(({ inMemory }) => inMemory !== null),
    showsContext: facts.some(({ inContext }) => inContext !== null),
  };
}

type Counts = { tasks: number; lost: Record<LostAt, number>; passed: Record<LostAt, number> };

const noneLost = (): Record<LostAt, number> => ({ stored: 0, kept: 0, retrieved: 0, answered: 0, nowhere: 0 });

/** An ability with few tasks borrows the whole track's rate, which weighs as much as this many of its own tasks. */
const PRIOR_TASKS = 5;

/** Counts one track's tasks by the stage that lost them, and estimates what each stage costs. */
export class FunnelCounter {
  private readonly byAbility = new Map<string | undefined, Counts>();
  private readonly recorded = new Set<Stage>(["answered"]);

  add(ability: string | undefined, passed: boolean, journey: Journey | null): void {
    const counts = this.byAbility.get(ability) ?? { tasks: 0, lost: noneLost(), passed: noneLost() };
    this.byAbility.set(ability, counts);
    counts.tasks++;
    if (!journey) return;
    counts.lost[journey.lostAt]++;
    if (passed) counts.passed[journey.lostAt]++;
    if (journey.showsMemory) this.recorded.add("stored").add("kept");
    if (journey.showsContext) this.recorded.add("retrieved");
    if (journey.lostAt !== "nowhere") this.recorded.add(journey.lostAt);
  }

  /** Undefined if no task could be followed. */
  funnel(): Funnel | undefined {
    const all = [...this.byAbility.values()];
    const right = total(all.map(({ lost }) => lost.nowhere));
    const arrived = right + total(all.map(({ lost }) => lost.answered));
    const rate = arrived ? right / arrived : null;
    const whole = this.figures(all, rate);
    if (whole.told === 0) return undefined;
    const abilities = [...this.byAbility].flatMap(([id, counts]) =>
      id === undefined ? [] : [[id, this.figures([counts], rate)] as const],
    );
    return { ...whole, abilities: Object.fromEntries(abilities) };
  }

  private figures(groups: readonly Counts[], rate: number | null): FunnelFigures {
    const tasks = total(groups.map((counts) => counts.tasks));
    const told = total(groups.flatMap(({ lost }) => Object.values(lost)));
    const stages: FunnelFigures["stages"] = {};
    let left = told;
    for (const stage of Stage.options.filter((known) => this.recorded.has(known))) {
      left -= total(groups.map(({ lost }) => lost[stage]));
      const won = rate === null ? null : total(groups.map((counts) => answersToWin(counts, stage, rate)));
      stages[stage] = { tasks: left, cost: won === null ? null : Math.max(0, won) / tasks };
    }
    return { tasks, told, stages };
  }
}

/** Had their facts arrived, the lost tasks would be right as often as the ability's other tasks are. */
function answersToWin({ lost, passed }: Counts, stage: Stage, trackRate: number): number {
  if (stage === "answered") return lost.answered;
  const rate = (lost.nowhere + PRIOR_TASKS * trackRate) / (lost.nowhere + lost.answered + PRIOR_TASKS);
  return lost[stage] * rate - passed[stage];
}
