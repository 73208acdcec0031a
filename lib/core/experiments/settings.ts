import { type Board, type Cohort, type Contender, isComparable, meritOf, type Row } from "@/lib/core/boards";
import { compareValues, namerOf, type Parameters, SEED, valueIn, varyingParameters } from "@/lib/core/parameters";
import { type Rank, total } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";

/** One row of an experiment: a run, or several that differ only in their seed. */
export type Setting = {
  /** That of its first run. */
  id: string;
  name: string;
  /** Its system, reasoner, mode and parameters, any of which a plot can have on its axis. */
  factors: Parameters;
  /** In the order of their seeds. */
  rows: [Row, ...Row[]];
  cohort: Cohort;
  /** The places that it may have among the settings of its cohort. */
  rank: Rank | null;
};

export const SYSTEM = "system";
export const MODE = "mode";
const OWN_FACTORS = [SYSTEM, "reasoner", MODE];

export const seedOf = ({ contender }: Row): string | null => valueIn(contender.parameters, SEED);

/** A parameter that has the name of one of the run's own fields is kept beside it. */
function factorsOf({ system, reasoner, mode, parameters }: Contender, withSeed: boolean): Parameters {
  const given = Object.entries(parameters)
    .filter(([name]) => withSeed || name !== SEED)
    .map(([name, value]) => [OWN_FACTORS.includes(name) ? `${name} (parameter)` : name, value]);
  const own = Object.entries({ system, reasoner, mode }).filter(([, value]) => value !== null);
  return Object.fromEntries([...own, ...given]);
}

/** Only whole runs of one owner are repeats of a setting. A second run with the same seed is no further evidence, so it stands apart. */
function repeatsIn({ rows }: Cohort): Row[][] {
  const seen = new Set<string>();
  const groups = groupBy(rows, (row) => {
    const { run, ownerId, baseline, synthetic } = row.contender;
    const setting = JSON.stringify([
      ownerId,
      baseline,
      synthetic,
      Object.entries(factorsOf(row.contender, false)).sort(),
    ]);
    const seed = seedOf(row);
    if (seed === null || !isComparable(row) || seen.has(setting + seed)) return run;
    seen.add(setting + seed);
    return setting;
  });
  return Array.from(groups.values(), (group) => group.sort((a, b) => compareValues(seedOf(a) ?? "", seedOf(b) ?? "")));
}

export const hasRepeats = ({ cohorts }: Board): boolean =>
  cohorts.some((cohort) => repeatsIn(cohort).some(({ length }) => length > 1));

type Unranked = Omit<Setting, "name" | "rank">;

/** Whether the paired tests tell every run of one setting from every run of another, and all in the same direction. */
export const isAhead = (one: Unranked, other: Unranked): boolean =>
  one.rows.every((row) =>
    other.rows.every((rival) => meritOf(row) > meritOf(rival) && one.cohort.areApart(row.contender, rival.contender)),
  );

/** Gives the settings of one cohort their ranks. Where each is a single run, those are the runs' own. */
function withRanks(settings: Unranked[]): Omit<Setting, "name">[] {
  const ranked = settings.filter(({ rows }) => rows.every(({ ranking }) => ranking));
  const isPooled = ranked.some(({ rows }) => rows.length > 1);
  const rankOf = (setting: Unranked): Rank | null => {
    if (!isPooled) return setting.rows[0].ranking?.rank ?? null;
    if (!ranked.includes(setting)) return null;
    return {
      best: 1 + ranked.filter((other) => isAhead(other, setting)).length,
      worst: ranked.length - ranked.filter((other) => isAhead(setting, other)).length,
    };
  };
  return settings.map((setting) => ({ ...setting, rank: rankOf(setting) }));
}

const meanMerit = (rows: readonly Row[]): number => total(rows.map(meritOf)) / rows.length;

function settingsIn(cohort: Cohort, poolsSeeds: boolean): Omit<Setting, "name">[] {
  const groups = poolsSeeds ? repeatsIn(cohort) : cohort.rows.map((row) => [row]);
  const unranked = groups.flatMap(([first, ...others]): Unranked[] => {
    if (!first) return [];
    const factors = factorsOf(first.contender, !poolsSeeds);
    return [{ id: first.contender.run, factors, rows: [first, ...others], cohort }];
  });
  return withRanks(unranked).sort(
    (a, b) =>
      Number(isComparable(b.rows[0])) - Number(isComparable(a.rows[0])) || meanMerit(b.rows) - meanMerit(a.rows),
  );
}

/** A board's runs as settings, cohort by cohort, the best first. */
export function settingsOf({ cohorts }: Board, poolsSeeds: boolean): Setting[] {
  const settings = cohorts.flatMap((cohort) => settingsIn(cohort, poolsSeeds));
  const nameable = settings.map(({ rows, factors }) => ({ system: rows[0].contender.system, parameters: factors }));
  const names = nameable.map(namerOf(nameable));
  return settings.map((setting, at) => ({ ...setting, name: names[at] ?? "" }));
}

/** What varies among these settings: parameters first, since those are what a sweep is about, and the seed last. */
export function varyingFactors(settings: readonly Setting[]): string[] {
  const place = (name: string): number => Number(OWN_FACTORS.includes(name)) + 2 * Number(name === SEED);
  return varyingParameters(settings.map(({ factors }) => factors)).sort((a, b) => place(a) - place(b));
}

/** A run of each of two settings to compare, with the same seed where they share one. */
export function runsToCompare(reference: Setting, setting: Setting): [reference: string, run: string] {
  for (const row of setting.rows) {
    const twin = reference.rows.find((other) => seedOf(other) === seedOf(row));
    if (twin) return [twin.contender.run, row.contender.run];
  }
  return [reference.id, setting.id];
}
