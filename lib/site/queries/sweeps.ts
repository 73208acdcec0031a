import { StoredParameters, tellingParameters } from "@/lib/core/parameters";
import { groupBy } from "@/lib/core/stats/group-by";
import { SWEEP_SYSTEM } from "@/lib/local/sandbox/showcases";
import type { Viewer } from "@/lib/site/auth/access";
import { PUBLIC_RUNS } from "@/lib/site/publication";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { catalog } from "@/lib/site/store/catalog";
import { remembered } from "@/lib/site/store/remembered";
import { SANDBOX_OWNER } from "@/lib/site/store/sandbox-owner";

const NEWEST_RUNS = 2000;
const MOST_SWEEPS = 50;

/** One owner's runs of one system on one benchmark. `run` is the newest. */
export type Sweep = {
  run: string;
  system: string;
  benchmark: string | null;
  owner: string;
  synthetic: boolean;
  runs: number;
  varied: string[];
  createdAt: Date;
};

/** The systems that were run under several settings, among the newest runs that are public or the viewer's. Their own come first. */
export const listSweeps = remembered(async ({ user }: Viewer): Promise<Sweep[]> => {
  const runs = await catalog().run.findMany({
    where: { OR: [PUBLIC_RUNS, ...(user ? [{ ownerId: user.id }] : [])] },
    select: {
      id: true,
      ownerId: true,
      createdAt: true,
      owner: { select: { name: true } },
      current: { select: { system: true, benchmark: true, synthetic: true, parameters: true } },
    },
    orderBy: { createdAt: "desc" },
    take: NEWEST_RUNS,
  });
  const benchmarks = await siteBenchmarks();
  const ownFirst = runs.toSorted((a, b) => Number(b.ownerId === user?.id) - Number(a.ownerId === user?.id));
  const groups = groupBy(ownFirst, ({ ownerId, current }) =>
    JSON.stringify([ownerId, current?.benchmark, current?.system]),
  );
  const sweeps = [...groups.values()].flatMap((group): Sweep[] => {
    const [newest] = group;
    const varied = tellingParameters(group.map(({ current }) => StoredParameters.parse(current?.parameters)));
    if (!newest?.current || varied.length === 0) return [];
    const { id, owner, createdAt, current } = newest;
    const benchmark = benchmarks.find((known) => known.id === current.benchmark)?.name ?? null;
    const { system, synthetic } = current;
    return [{ run: id, system, benchmark, owner: owner.name, synthetic, runs: group.length, varied, createdAt }];
  });
  return sweeps.slice(0, MOST_SWEEPS);
});

/** A run of the sandbox's sweep. There is none before it is seeded, or after it is removed. */
export const sandboxSweepRun = remembered(async (): Promise<string | null> => {
  const where = { ...PUBLIC_RUNS, ownerId: SANDBOX_OWNER.id, current: { system: SWEEP_SYSTEM } };
  return (await catalog().run.findFirst({ where, select: { id: true }, orderBy: { createdAt: "asc" } }))?.id ?? null;
});
