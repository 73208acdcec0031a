import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDatabase } from "@/lib/local/sqlite";
import { DEFAULT_ENGINES } from "@/lib/testing/engines";
import { folderWith } from "@/lib/testing/files";
import { catalog, catalogFile, closeCatalog } from "./catalog";
import { keyVersions, loadKey, versionsByTrack } from "./keys";
import { migrate } from "./migrate";
import { packageRoot } from "./package-root";
import { requeue } from "./queue";

const FIXTURES = join(import.meta.dirname, "fixtures");

function openCopyOf(name) {
  const folder = folderWith();
  cpSync(join(FIXTURES, name), folder, { recursive: true });
  Object.assign(process.env, DEFAULT_ENGINES, { MEMBOARD_DATA: folder });
  vi.resetModules();
  onTestFinished(closeCatalog);
  return folder;
}

const versions = readdirSync(FIXTURES).filter((name) => name.startsWith("data-"));

test.each(versions)("%s opens with its users, tokens, keys, runs, tasks and steps", async (name) => {
  const folder = openCopyOf(name);
  await migrate();
  const [{ auth }, { viewerOf }, { requireRun }, { packOf }, { drainQueue }] = await Promise.all([
    import("@/lib/site/auth/auth"),
    import("@/lib/site/auth/viewer"),
    import("@/lib/site/queries/run"),
    import("@/lib/site/queries/pack"),
    import("@/lib/site/worker/worker"),
  ]);

  const admin = await auth().api.signInEmail({
    body: { email: "admin@example.org", password: "a long test password" },
  });
  expect(admin.user.role).toBe("admin");
  const token = readFileSync(join(folder, "token.txt"), "utf8").trim();
  const viewer = await viewerOf(new Headers({ authorization: `Bearer ${token}` }));
  expect(viewer.user).toMatchObject({ name: "member", role: "member" });

  const [version] = await keyVersions("moves");
  expect((await loadKey(versionsByTrack([version]))).tasks.map(({ gold }) => gold)).toEqual(["Tromso", "Petrel"]);

  const { id } = await catalog().run.findFirstOrThrow({ where: { ownerId: viewer.user.id } });
  const expectWhole = async () => {
    const run = await requireRun({ user: null }, id);
    expect(run.scoring.report.tracks[0].metrics.score).toMatchObject({ value: 0.5, n: 2, trust: "rescored" });
    const pack = await packOf(run);
    expect([...pack.rows()].map((row) => [row.id, row.cause, pack.detail(row).result.answer])).toEqual([
      ["town", "forgotten", "Bergen"],
      ["boat", null, "Petrel"],
    ]);
    expect(pack.count({ q: "dinghy" })).toBe(1);
    const steps = [...pack.steps("one", pack.episodes()[0].trial)].map((step) => JSON.stringify(step));
    expect(steps).toEqual([expect.stringContaining("I moved to Tromso."), expect.stringContaining("Owns a dinghy")]);
  };
  await expectWhole();
  await requeue({ id });
  await drainQueue();
  expect(await catalog().scoring.count()).toBe(2);
  await expectWhole();
});

test("data that a later version wrote is refused", async () => {
  openCopyOf(versions[0]);
  openDatabase(catalogFile()).exec("INSERT INTO _migrations VALUES ('9999-future.sql')").close();
  await expect(migrate()).rejects.toThrow(/later version/);
});

test("the migrations reach today's schema", () => {
  const read = (path) => readFileSync(join(packageRoot(), "prisma", path), "utf8").replaceAll(/^\s*\/\/.*\n/gm, "");
  expect(read("migrations/migrated.prisma"), "Run `node scripts/write-migration.mjs NAME`.").toBe(
    read("schema.prisma"),
  );
});

test("a run that 0.1.0 withdrew loses its older link, and no longer supersedes another", async () => {
  openCopyOf("data-0.1.0");
  const db = openDatabase(catalogFile());
  db.exec("UPDATE Run SET withdrawnAt = '2999-01-01T00:00:00.000+00:00', shareToken = id, supersededById = id").close();
  await migrate();
  expect(await catalog().run.findMany()).toMatchObject([{ shareToken: null, supersededById: null }]);
});
