import { countOf, formatCount } from "@/lib/core/format-count";
import { FEWEST_TASKS } from "@/lib/core/secrecy";
import type { KeyReply } from "@/lib/site/api/keys";
import { KeyTracks } from "@/lib/site/store/keys";
import type { AddedKey } from "@/lib/site/store/new-key";

function describeVersion({ version, isNew, tooSmall }: AddedKey["versions"][number], isUnchanged: boolean): string {
  const name = `${version.hidden ? "Hidden key" : "Key"} version ${version.version} of ${version.benchmark}`;
  if (!isNew) return `${name} is this very key${isUnchanged ? ", so nothing changed" : ""}.`;
  const tracks = Object.entries(KeyTracks.parse(version.tracks)).map(
    ([track, tasks]) => `${track} (${formatCount(tasks)})`,
  );
  const excluded = version.excluded ? `, and ${version.excluded} excluded` : "";
  const warning = tooSmall.length
    ? ` With under ${FEWEST_TASKS} tasks, ${tooSmall.join(", ")} will show no score.`
    : "";
  return `${name} added, with tasks in ${tracks.join(", ")}${excluded}.${warning}`;
}

/** Tells an admin all that adding a key did. */
export function keyReply({ versions, keptErrata, repaired, requeued }: AddedKey): KeyReply {
  const last = versions.at(-1);
  if (!last) throw new Error("A key always has a task, and so a version.");
  const sentences = [
    ...versions.map((added) => describeVersion(added, !last.isNew && repaired.length === 0)),
    ...repaired.map((number) => `The site's copy of version ${number} was damaged, and is repaired.`),
    keptErrata && `Earlier errata still exclude ${keptErrata} of its tasks.`,
    requeued && `${countOf(requeued, "run is", "runs are")} being scored again.`,
  ];
  const { benchmark, version } = last.version;
  return { benchmark, version, isNew: last.isNew, requeued, message: sentences.filter(Boolean).join(" ") };
}
