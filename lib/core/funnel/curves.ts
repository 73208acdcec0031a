import { total } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";

/** Groups neighbouring points of a curve into at most this many, of like numbers of tasks. A point on one task is noise. */
export function poolPoints<Point extends { tasks: number }>(points: readonly Point[], most: number): Point[][] {
  const share = total(points.map(({ tasks }) => tasks)) / most;
  let before = 0;
  const groups = groupBy(points, ({ tasks }) => {
    const group = Math.floor(before / share);
    before += tasks;
    return group;
  });
  return [...groups.values()];
}

/** The mean of a field over the tasks behind these points. */
export const meanOver = <Field extends string>(
  points: readonly Record<Field | "tasks", number>[],
  field: Field,
): number => total(points.map((point) => point[field] * point.tasks)) / total(points.map(({ tasks }) => tasks));

type Retention = { sessions: number; facts: number; held: number | null; tasks: number; accuracy: number };

export function poolRetention(points: readonly Retention[], most: number): Retention[] {
  return poolPoints(points, most).map((group) => {
    const facts = total(group.map((point) => point.facts));
    return {
      sessions: meanOver(group, "sessions"),
      facts,
      held: facts ? total(group.map((point) => (point.held ?? 0) * point.facts)) / facts : null,
      tasks: total(group.map(({ tasks }) => tasks)),
      accuracy: meanOver(group, "accuracy"),
    };
  });
}
