/** The status that a visitor, a stranger, the runs' owner and an admin each get. */
type Statuses = [number, number, number, number];

/** In `path`, `[id]` is a run and `[benchmark]` its benchmark. A row that gives one set of statuses has it for every run. */
export type Row = { path?: string; query?: string; body?: string | object } & (
  | { all: Statuses }
  | { private: Statuses; published: Statuses; hiddenKey: Statuses }
);

export const SEGMENTS = { track: "main", task: "q35", episode: "e3", step: "1", version: "1", family: "recall" };

const OK: Statuses = [200, 200, 200, 200];
const NOT_FOUND: Statuses = [404, 404, 404, 404];
const PRIVATE: Statuses = [404, 404, 200, 200];

const anyone = { all: OK };
const adminPage: Row = { all: [307, 404, 404, 200] };
const report = { private: PRIVATE, published: OK, hiddenKey: OK };
const tracePage: Row = { ...report, hiddenKey: [307, 307, 307, 200] };
const traceRoute: Row = { ...report, hiddenKey: [403, 403, 403, 200] };
const change = (done: number): Row => ({
  private: [401, 404, done, done],
  published: [401, 403, done, done],
  hiddenKey: [401, 403, done, done],
});
const unknown = { path: "/api/v1/no/such/route", all: NOT_FOUND };

const RUN = "/api/v1/runs/[id]";
const EPISODE = `${RUN}/episodes/[episode]`;
const BOARD = "/api/v1/boards/[benchmark]/[track]";

/** Every page and route under app/. A new one fails the test until it has a row here. */
export const ROUTES: Record<string, Row> = {
  "GET /": anyone,
  "GET /abilities": anyone,
  "GET /abilities/[family]": anyone,
  "GET /account": { all: [307, 200, 200, 200] },
  "GET /admin": { all: [307, 307, 307, 307] },
  "GET /admin/benchmarks": adminPage,
  "GET /admin/judge": adminPage,
  "GET /admin/keys": adminPage,
  "GET /admin/log": adminPage,
  "GET /admin/queue": adminPage,
  "GET /admin/users": adminPage,
  "GET /api": anyone,
  "GET /boards": anyone,
  "GET /boards/[benchmark]": anyone,
  "GET /boards/[benchmark]/[track]": anyone,
  "GET /compare": { ...anyone, query: "runs=[id],[rival]" },
  "GET /experiments": { ...anyone, query: "runs=[id],[rival]&chart=entropy" },
  "GET /docs": anyone,
  "GET /docs/[page]": { ...anyone, path: "/docs/formats" },
  "GET /docs/files/[...path]": { ...anyone, path: "/docs/files/recorders/example.py" },
  "GET /history": anyone,
  "GET /join": anyone,
  "GET /keys/[benchmark]/[version]": anyone,
  "GET /runs": anyone,
  "GET /runs/[id]": report,
  "GET /runs/[id]/entropy": tracePage,
  "GET /runs/[id]/episodes": tracePage,
  "GET /runs/[id]/episodes/[episode]": tracePage,
  "GET /runs/[id]/failures": tracePage,
  "GET /runs/[id]/judge": tracePage,
  "GET /runs/[id]/settings": { all: [307, 404, 200, 200] },
  "GET /runs/[id]/tasks": tracePage,
  "GET /runs/[id]/tasks/[task]": tracePage,
  "GET /share": { query: "token=unknown", all: [303, 303, 303, 303] },
  "GET /share/revoked": anyone,
  "GET /sign-in": { all: [200, 307, 307, 307] },
  "GET /submit": anyone,

  "GET /api/auth/[...all]": { path: "/api/auth/get-session", all: NOT_FOUND },
  "POST /api/auth/[...all]": { path: "/api/auth/api-key/create", body: {}, all: NOT_FOUND },
  ...Object.fromEntries(
    ["GET", "POST", "PUT", "PATCH", "DELETE"].map((verb) => [`${verb} /api/v1/[[...unknown]]`, unknown]),
  ),
  "GET /api/v1/compare": { ...report, query: "runs=[id],[rival]" },
  "GET /api/v1/report.html": { ...report, query: "runs=[id],[rival]" },
  "GET /api/v1/tasks.csv": { ...traceRoute, query: "runs=[id],[rival]" },
  [`GET ${BOARD}`]: anyone,
  [`GET ${BOARD}/badge.svg`]: { ...report, query: "run=[id]", private: NOT_FOUND },
  [`GET ${BOARD}/export`]: anyone,
  "GET /api/v1/health": anyone,
  "GET /api/v1/history": anyone,
  // An admin gets as far as the file, which is no key.
  "POST /api/v1/keys/[benchmark]": { body: "not a key", all: [401, 403, 403, 400] },
  "GET /api/v1/keys/[benchmark]/questions": anyone,
  "GET /api/v1/openapi.json": anyone,
  "GET /api/v1/runs": anyone,
  "POST /api/v1/runs": { body: "not a run", all: [401, 202, 202, 202] },
  [`GET ${RUN}`]: report,
  [`PATCH ${RUN}`]: { ...change(200), body: { shared: false } },
  [`DELETE ${RUN}`]: change(204),
  [`POST ${RUN}/memory`]: { ...change(202), query: "filename=memories.txt", body: "A note" },
  [`DELETE ${RUN}/memory`]: change(204),
  [`GET ${RUN}/bundle`]: traceRoute,
  [`GET ${RUN}/tasks`]: traceRoute,
  [`GET ${RUN}/tasks.csv`]: traceRoute,
  [`GET ${RUN}/tasks/[task]/value`]: { ...traceRoute, query: "path=task" },
  // These runs have one trial, so those who may read them are told that there is no signal.
  [`GET ${RUN}/training.jsonl`]: {
    private: [404, 404, 409, 409],
    published: [409, 409, 409, 409],
    hiddenKey: [403, 403, 403, 409],
  },
  [`GET ${EPISODE}/signal`]: { ...traceRoute, query: "alpha=1" },
  [`GET ${EPISODE}/steps/[step]`]: traceRoute,
  [`GET ${EPISODE}/steps/[step]/value`]: { ...traceRoute, query: "path=step" },
  [`GET ${EPISODE}/trail`]: { ...traceRoute, query: "follow=key" },
};

type Action = { needs: "anyone" | "member" | "owner" | "admin"; fields?: object; ends?: RegExp };

const file = (text: string) => new File([text], "file.txt");

/** Every server action. Each is also given `run`, the owner's. `ends` is how it fails later on, for those who may call it. */
export const ACTIONS: Record<string, Action> = {
  openPermanentLink: { needs: "anyone", fields: { benchmark: "open", track: "main" } },
  createTokenAction: { needs: "member", fields: { name: "A token" } },
  revokeTokenAction: { needs: "member", fields: { token: "none" }, ends: /no such token/ },
  trySampleAction: { needs: "member", fields: { sample: "clean" } },
  publishAction: { needs: "owner" },
  redeclareAction: { needs: "owner" },
  changeRunAction: { needs: "owner", fields: { shared: "false" } },
  removeMemoryAction: { needs: "owner", fields: {} },
  deleteRunAction: { needs: "owner" },
  writeNoteAction: { needs: "owner", fields: { task: "q0", track: "main", trial: "0", text: "A note" } },
  addBenchmarkAction: { needs: "admin", fields: { file: file("{}") }, ends: /file\.txt/ },
  delistBenchmarkAction: { needs: "admin", fields: { benchmark: "open", delisted: "false" } },
  removeSandboxAction: { needs: "admin" },
  fetchKeyAction: { needs: "admin", fields: { benchmark: "open" }, ends: /No public address/ },
  excludeTasksAction: { needs: "admin", fields: { benchmark: "open", file: file("none") }, ends: /file\.txt/ },
  quotaAction: { needs: "admin", fields: { benchmark: "secret", quota: "50" } },
  saveJudgeAction: {
    needs: "admin",
    fields: { endpoint: "http://127.0.0.1/v1?key=1", model: "m" },
    ends: /End the address/,
  },
  startJudgingAction: {
    needs: "admin",
    fields: { benchmark: "open", track: "main", model: "m", calls: "1" },
    ends: /judge/,
  },
  testJudgeAction: { needs: "admin", ends: /judge|endpoint/ },
  stopJudgingAction: { needs: "admin", fields: { job: "none" } },
  inviteAction: { needs: "admin", fields: { role: "member" } },
  revokeInvitationAction: { needs: "admin", fields: { invitation: "none" } },
  registrationAction: { needs: "admin", fields: { open: "true" } },
  storageCapAction: { needs: "admin", fields: { gb: "50" } },
  changeUserAction: { needs: "admin", fields: { user: "none", role: "admin" }, ends: /no such user/ },
};
