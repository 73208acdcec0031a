import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { Benchmark } from "@/lib/core/benchmarks";
import { VISITOR } from "@/lib/site/auth/access";
import { changeRun, deleteOwnRun } from "@/lib/site/commands/change-run";
import { saveBenchmark, setBenchmarkDelisted } from "@/lib/site/store/benchmarks";
import { catalog } from "@/lib/site/store/catalog";
import { copyCatalogTo, replaceCatalogWith } from "@/lib/site/store/catalog-copy";
import { requeue } from "@/lib/site/store/queue";
import { addKeyVersion, newViewer, owner, submitFiles, workOffQueue } from "@/lib/testing/community";
import { folderWith } from "@/lib/testing/files";
import { QUIZ, quizKey, quizRun } from "@/lib/testing/quiz";
import { eachWithStore } from "@/lib/testing/store";
import { findBoard } from "./board";
import { boardDirectory } from "./board-directory";
import { boardReply } from "./board-reply";
import { takeSnapshot } from "./board-snapshots";
import { keyChange } from "./key-change";
import { findRun } from "./run";
import { standingsOf } from "./standing";

eachWithStore();

const MAIN = { benchmark: "quiz", track: "main" };
const TWO_TRACKS = { ...QUIZ, tracks: [...QUIZ.tracks, { ...QUIZ.tracks[0], id: "side" }] };
const onSide = (system: string) => ({
  ...quizRun(system, 0),
  "results.jsonl": [{ task: "s", track: "side", gold: "yes", answer: "yes" }],
});

async function outdateEverything() {
  await catalog().$executeRaw`UPDATE "_revision" SET "mark" = ${randomUUID()}`;
  await catalog().$executeRaw`UPDATE "_board_revision" SET "mark" = ${randomUUID()}`;
}

test("a board is ranked again only after a change that it could show", async () => {
  await saveBenchmark(Benchmark.parse(TWO_TRACKS));
  const run = await submitFiles(quizRun("Public", 5));
  const before = await findBoard(VISITOR, MAIN, {});

  const member = await newViewer("member");
  const draft = await submitFiles(quizRun("Draft", 6), { viewer: member, publish: false });
  await changeRun(member, draft, { shared: true });
  await deleteOwnRun(owner, await submitFiles(onSide("On another track")));
  await catalog().taskNote.create({ data: { runId: run, track: "main", task: "q9", trial: 0, text: "Hm." } });
  await takeSnapshot("quiz", "main");
  expect(await findBoard(VISITOR, MAIN, {})).toBe(before);

  await changeRun(member, draft, { published: true });
  expect(await findBoard(VISITOR, MAIN, {})).not.toBe(before);
});

test("after every kind of change, what is remembered of a board equals a new reading", async () => {
  for (const benchmark of [TWO_TRACKS, { ...QUIZ, id: "other" }]) await saveBenchmark(Benchmark.parse(benchmark));
  const admin = await newViewer("admin", "admin");
  const runs = [];
  for (const name of "ABCDE") runs.push(await submitFiles(quizRun(name, runs.length + 3)));
  const [kept, b, c, d, e] = runs;
  const draft = await submitFiles(quizRun("Draft", 9), { publish: false });
  const at = await takeSnapshot("quiz", "main");
  const backup = `${folderWith()}/copy.db`;
  await copyCatalogTo(backup);

  const seenBy = async (viewer) => {
    const boards = [await findBoard(viewer, MAIN, {}), await findBoard(viewer, MAIN, { at })];
    const run = await findRun(viewer, kept);
    return [
      boards.map((board) => board && boardReply(board)),
      run && (await standingsOf(viewer, run)),
      await keyChange(viewer, "quiz", 2),
    ];
  };
  const seen = async () => [await seenBy(VISITOR), await seenBy(owner), await boardDirectory(4)];
  const changes = {
    "a private run": () => submitFiles(quizRun("Another draft", 2), { publish: false }),
    "a public run": () => submitFiles(quizRun("F", 1)),
    "a run on another track": () => submitFiles(onSide("G")),
    publishing: () => changeRun(owner, draft, { published: true }),
    withdrawing: () => changeRun(owner, b, { published: false }),
    hiding: () => changeRun(admin, c, { hidden: true }),
    "a control": () => changeRun(admin, d, { control: true }),
    superseding: () => changeRun(owner, d, { supersededBy: kept }),
    queueing: () => requeue({ id: kept }),
    scoring: workOffQueue,
    "a move to another benchmark": () => changeRun(owner, e, { declared: { benchmark: "other" } }).then(workOffQueue),
    "withdrawing what only a permanent link still shows": () => changeRun(owner, e, { published: false }),
    "a new key": () => addKeyVersion(quizKey(11), false),
    deleting: () => deleteOwnRun(owner, draft),
    "a hidden key": () => addKeyVersion(),
    delisting: () => setBenchmarkDelisted("quiz", true, admin.user),
    "a restore": () => replaceCatalogWith(backup),
  };
  for (const [name, change] of Object.entries(changes)) {
    const before = await seen();
    await change();
    const after = await seen();
    expect(after, name).not.toEqual(before);
    await outdateEverything();
    expect(after, name).toEqual(await seen());
  }
});

test("a permanent link opens, even if it was asked for before it was made", async () => {
  await submitFiles(quizRun("A", 5));
  const at = await takeSnapshot("quiz", "main");
  await catalog().boardSnapshot.deleteMany();
  expect(await findBoard(VISITOR, MAIN, { at })).toBeNull();
  await takeSnapshot("quiz", "main");
  expect((await findBoard(VISITOR, MAIN, { at })).snapshot.id).toBe(at);
});
