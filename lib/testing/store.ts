import { join } from "node:path";
import { afterEach, beforeAll, beforeEach, vi } from "vitest";
import { Benchmark } from "@/lib/core/benchmarks";
import { bodyAt } from "@/lib/site/api/body";
import { addKeyFile } from "@/lib/site/commands/add-key";
import { saveBenchmark } from "@/lib/site/store/benchmarks";
import { catalog, closeCatalog } from "@/lib/site/store/catalog";
import { replaceCatalogWith } from "@/lib/site/store/catalog-copy";
import { catalogProvider } from "@/lib/site/store/environment";
import { migrate, migrateFile } from "@/lib/site/store/migrate";
import { acceptUpload } from "@/lib/site/store/uploads";
import { DEFAULT_ENGINES, hasEngines, newEngines } from "./engines";
import { folderWith } from "./files";
import { QUIZ, quizKey, quizRun } from "./quiz";

export const OWNER = { id: "owner", name: "Owner", email: "owner@example.org" };

/** Empties the catalog, and moves to a data folder that holds nothing. */
export async function emptyStore() {
  await closeCatalog();
  vi.stubEnv("MEMBOARD_DATA", folderWith());
  await migrate();
  // A new folder has a new catalog, unless that is in PostgreSQL.
  if (catalogProvider() === "sqlite") return;
  const empty = join(folderWith(), "empty.db");
  await migrateFile(empty);
  await replaceCatalogWith(empty);
  await catalog().worker.deleteMany();
  await catalog().looseBlob.deleteMany();
}

/** Gives each test of a file a real store with one user and the quiz: on PostgreSQL and S3 where those are running. */
export function eachWithStore() {
  beforeAll(async () => {
    Object.assign(process.env, DEFAULT_ENGINES, { MEMBOARD_LOG: "warn" }, hasEngines && (await newEngines()));
  });
  beforeEach(async () => {
    await emptyStore();
    await catalog().user.create({ data: OWNER });
    await saveBenchmark(Benchmark.parse(QUIZ));
    await addQuizKey();
  });
  afterEach(async () => {
    await closeCatalog();
    vi.unstubAllEnvs();
  });
}

export function addQuizKey(tasks = quizKey()) {
  return addKeyFile("quiz", { location: join(folderWith({ "key.jsonl": tasks }), "key.jsonl"), name: "key.jsonl" });
}

export async function uploadFiles(files: Record<string, unknown>, declared = {}) {
  const { stream } = await bodyAt(folderWith(files));
  return acceptUpload({ ownerId: OWNER.id, filename: "run.tar", body: { bytes: stream }, declared, publish: false });
}

export const uploadQuiz = (system: string, right: number) => uploadFiles(quizRun(system, right));

export const runRow = (id: string) =>
  catalog().run.findUniqueOrThrow({ where: { id }, include: { current: true, scorings: true } });

export const scoreOf = async (id: string) => (await runRow(id)).current?.report.tracks[0].metrics.score.value;
