import { total } from "@/lib/core/stats";

type Point = { sessions: number; facts: number; held: number | null; tasks: number; accuracy: number };

function pooled(points: readonly Point[]): Point {
  const sum = (of: (point: Point) => number): number => total(points.map(of));
  const [tasks, facts] = [sum((point) => point.tasks), sum((point) => point.facts)];
  return {
    sessions: sum((point) => point.sessions * point.tasks) / tasks,
    facts,
    held: facts ? sum((point) => (point.held ?? 0) * point.facts) / facts : null,
    tasks,
    accuracy: sum((point) => point.accuracy * point.tasks) / tasks,
  };
}

/** Joins neighbouring points of a retention curve into at most this many, of like numbers of tasks. A point on one task is noise. */
export function poolRetention(points: readonly Point[], most: number): Point[] {
  const share = total(points.map(({ tasks }) => tasks)) / most;
  const groups = new Map<number, Point[]>();
  let before = 0;
  for (const point of points) {
    const group = Math.floor(before / share);
    groups.set(group, [...(groups.get(group) ?? []), point]);
    before += point.tasks;
  }
  return Array.from(groups.values(), pooled);
}
