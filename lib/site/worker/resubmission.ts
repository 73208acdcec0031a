import { StoredParameters, sameParameters } from "@/lib/core/parameters";
import { Findings } from "@/lib/core/scoring";
import { selectiveRerun, type TaskOutcome } from "@/lib/core/scoring/integrity/selective-rerun";
import { Pack, type TaskRow } from "@/lib/local/pack";
import type { ScoredRun } from "@/lib/local/pipeline";
import { catalog } from "@/lib/site/store/catalog";
import { packIdOf } from "@/lib/site/store/packs";
import type { Job } from "@/lib/site/store/queue";
import { mendPack } from "./mend-pack";

const outcomeOf = ({ answer, status }: TaskRow): TaskOutcome => ({ answer, passed: status === "passed" });

function* paired(earlier: Pack, later: Pack, track: string): Generator<[TaskOutcome, TaskOutcome]> {
  for (const row of later.rows({ track })) {
    const twin = earlier.rowsWithId(row.id).find((other) => other.track === track && other.trial === row.trial);
    if (twin && twin.status !== "missing") yield [outcomeOf(twin), outcomeOf(row)];
  }
}

/**
 * Compares a run with its owner's last upload of the same system, reasoner and parameters, and adds what that shows to its findings.
 * A larger budget may well mend failures and change nothing else, so another setting is no resubmission.
 */
export async function checkResubmission(job: Job, { report, pack }: ScoredRun): Promise<void> {
  const { benchmark, system, reasoner } = report;
  const namesakes = await catalog().run.findMany({
    where: {
      ownerId: job.ownerId,
      createdAt: { lt: job.upload.createdAt },
      uploadId: { not: job.uploadId },
      current: { benchmark, system, reasoner },
    },
    orderBy: { createdAt: "desc" },
    include: { current: { select: { id: true, packId: true, parameters: true } } },
  });
  const previous = namesakes.find(({ current }) =>
    sameParameters(report.parameters, StoredParameters.parse(current?.parameters)),
  );
  const location = previous?.current && (await mendPack(packIdOf(previous.current)));
  if (!previous || !location) return;
  const [earlier, later] = [Pack.open(location), Pack.open(pack)];
  try {
    const findings = new Findings();
    for (const { track } of report.tracks) {
      const notice = selectiveRerun(
        paired(earlier, later, track),
        `the owner's upload of ${previous.createdAt.toISOString().slice(0, 10)}`,
      );
      if (notice) findings.add({ ...notice, track });
    }
    report.findings.push(...findings.list());
  } finally {
    earlier.close();
    later.close();
  }
}
