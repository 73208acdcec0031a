import { type Nameable, StoredParameters } from "@/lib/core/parameters";
import { listedRuns, type Viewer } from "@/lib/site/auth/access";
import { catalog } from "@/lib/site/store/catalog";
import { remembered } from "@/lib/site/store/remembered";
import { type Exploration, explore } from "./exploration";
import { plainestViewer } from "./plainest-viewer";
import { findRun } from "./run";

export type Rival = Nameable & { id: string; reasoner: string | null; owner: string; createdAt: Date };

const MOST_RIVALS = 100;
/** Where the catalog does not show that a run has the same tasks, its pack must be opened. At most this many are. */
const MOST_OPENED = 8;

type Own = { runId: string; scoringId: string; benchmark: string | null; hiddenKey: boolean; track?: string };

/** Which tasks a run has on a track, and the newest other runs on that track with theirs. */
const readCandidates = remembered(async (viewer: Viewer, { runId, scoringId, benchmark, hiddenKey, track }: Own) => {
  const current = { benchmark, hiddenKey, tracks: { some: { track } } };
  const summary = { select: { keyVersionId: true, metrics: { select: { taskSet: true } } } } as const;
  return Promise.all([
    track ? catalog().trackSummary.findFirst({ where: { scoringId, track }, ...summary }) : null,
    catalog().run.findMany({
      where: { AND: [listedRuns(viewer), { id: { not: runId }, current }] },
      select: {
        id: true,
        createdAt: true,
        owner: { select: { name: true } },
        current: {
          select: { system: true, reasoner: true, parameters: true, tracks: { where: { track }, take: 1, ...summary } },
        },
      },
      orderBy: { createdAt: "desc" },
      take: MOST_RIVALS,
    }),
  ]);
});

/** The newest other runs that have this task or episode, for the viewer to put beside it. */
export async function rivalsOf(viewer: Viewer, own: Exploration): Promise<Rival[]> {
  const { run, scoring, task, episode, rows } = own;
  const track = (task ?? rows[0])?.track;
  const [ours, runs] = await readCandidates(await plainestViewer(viewer), {
    runId: run.id,
    scoringId: scoring.id,
    benchmark: scoring.report.benchmark,
    hiddenKey: scoring.hiddenKey,
    track,
  });
  const taskSets = new Set(ours?.metrics.map(({ taskSet }) => taskSet));
  const subject = task ? { task: task.id, track } : { episode: episode?.id ?? rows[0]?.episode ?? undefined };
  const hasSubject = async (id: string): Promise<boolean> => {
    const other = await findRun(viewer, id);
    // A run whose files are being mended must not take this page down with it.
    return Boolean(other && (await explore(other, subject).catch(() => null)));
  };

  const rivals: Rival[] = [];
  let opened = 0;
  for (const { id, createdAt, owner, current: theirs } of runs) {
    const [{ keyVersionId = null, metrics = [] } = {}] = theirs?.tracks ?? [];
    const hasSameTasks =
      (keyVersionId && keyVersionId === ours?.keyVersionId) || metrics.some(({ taskSet }) => taskSets.has(taskSet));
    if (theirs && (hasSameTasks || (opened++ < MOST_OPENED && (await hasSubject(id)))))
      rivals.push({
        id,
        createdAt,
        owner: owner.name,
        system: theirs.system,
        reasoner: theirs.reasoner,
        parameters: StoredParameters.parse(theirs.parameters),
      });
  }
  return rivals.sort((a, b) => a.system.localeCompare(b.system));
}
