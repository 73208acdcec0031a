import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { catalog } from "@/lib/site/store/catalog";
import { COMMAND_LINE } from "@/lib/site/store/events";
import { migrate } from "@/lib/site/store/migrate";
import { DEFAULT_ENGINES } from "@/lib/testing/engines";
import { auth } from "./auth";
import { isOpenEndpoint } from "./endpoints";
import { CLIENT_HEADER, INVITATION_HEADER } from "./headers";
import { firstAdminLink, invite } from "./invitations";
import { openRegistration } from "./registration";
import { createToken } from "./tokens";
import { changeUser, ensureUser, resetPassword } from "./users";
import { viewerOf } from "./viewer";

const SITE = "https://board.example";
const password = "a long test password";
let clients = 0;

beforeAll(async () => {
  Object.assign(process.env, DEFAULT_ENGINES, {
    MEMBOARD_URL: SITE,
    MEMBOARD_GITHUB_ID: "id",
    MEMBOARD_GITHUB_SECRET: "secret",
  });
  const folder = mkdtempSync(join(tmpdir(), "memboard-test-"));
  process.env.MEMBOARD_DATA = folder;
  await migrate();
  return () => rmSync(folder, { recursive: true, force: true });
});
beforeEach(async () => {
  await catalog().user.deleteMany();
  await openRegistration.set(false);
});

function call(path: string, body?: object, headers = {}) {
  const sent = {
    origin: SITE,
    "content-type": "application/json",
    [CLIENT_HEADER]: `192.0.2.${clients++}`,
    ...headers,
  };
  const init = { method: body ? "POST" : "GET", body: body && JSON.stringify(body), headers: sent };
  return auth().handler(new Request(`${SITE}/api/auth/${path}`, init));
}

const cookieOf = (reply: Response) => ({
  cookie: reply.headers
    .getSetCookie()
    .map((set) => set.split(";")[0])
    .join("; "),
});
const userOf = async (reply: Response) => (await viewerOf(new Headers(cookieOf(reply)))).user;
const holderOf = async (token: string) => (await viewerOf(new Headers({ authorization: `Bearer ${token}` }))).user;
const invitation = async (role: "member" | "admin") => new URL(await invite(role)).searchParams.get("token");
const signIn = (email: string, given = password) => call("sign-in/email", { email, password: given });
const signUp = (email: string, token = "", extra = {}) =>
  call("sign-up/email", { name: "Someone", email, password, ...extra }, { [INVITATION_HEADER]: token });

test("an invitation works once, and a hosted site's cookie is secure", async () => {
  expect((await signUp("a@example.org")).status).toBe(403);
  const token = await invitation("member");
  const joined = await signUp("a@example.org", token);
  expect(joined.headers.get("set-cookie")).toMatch(/^__Secure-.*HttpOnly; Secure; SameSite=Lax/);
  expect((await userOf(joined)).role).toBe("member");
  expect((await signUp("b@example.org", token)).status).toBe(403);
});

test("open registration makes members only, whatever the request says", async () => {
  await openRegistration.set(true);
  await signUp("a@example.org", "", { role: "admin", emailVerified: true });
  await signUp("b@example.org", "", { emailVerified: true, name: "n".repeat(500) });
  const users = await catalog().user.findMany({ orderBy: { email: "desc" } });
  expect(users[0].name).toHaveLength(80);
  expect(users.filter(({ role, emailVerified }) => role !== "member" || emailVerified)).toEqual([]);
});

test("only the command line can give a password to a user that it made", async () => {
  await openRegistration.set(true);
  const token = await createToken((await ensureUser("Ci@example.org", true)).id, "CI");
  expect((await signUp("CI@example.org")).ok).toBe(false);
  expect((await signUp("ci@example.org", await invitation("member"))).ok).toBe(false);
  expect((await signIn("ci@example.org")).status).toBe(401);
  await resetPassword("ci@example.org", password);
  expect(await userOf(await signIn("ci@example.org"))).toEqual(await holderOf(token));
});

test("whoever registered an address first gains nothing when its owner comes", async () => {
  await openRegistration.set(true);
  const early = await signUp("boss@example.org");
  const token = await createToken((await userOf(early)).id, "Kept");
  await expect(ensureUser("boss@example.org", true)).rejects.toThrow("without an invitation");
  expect(await resetPassword("boss@example.org", "the owner's password")).toBe(true);
  expect((await ensureUser("boss@example.org", true)).role).toBe("admin");
  expect([await userOf(early), (await signIn("boss@example.org")).status]).toEqual([null, 401]);
  await expect(holderOf(token)).rejects.toThrow("revoked");
});

test("a session that has been seen ends at its sign-out, and at its time", async () => {
  const joined = await signUp("a@example.org", await invitation("member"));
  const later = await signIn("a@example.org");
  expect([await userOf(joined), await userOf(later)]).not.toContain(null);
  await call("sign-out", {}, cookieOf(joined));
  expect(await userOf(joined)).toBeNull();
  expect(await userOf(later)).not.toBeNull();
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 31 * 86_400_000);
  expect(await userOf(later).finally(() => clock.mockRestore())).toBeNull();
});

test("a disabled user loses sessions, tokens and sign-in, until enabled", async () => {
  const joined = await signUp("a@example.org", await invitation("member"));
  const { id } = await userOf(joined);
  const token = await createToken(id, "CI");
  await changeUser(COMMAND_LINE, id, { disabled: true });
  expect([await userOf(joined), (await signIn("a@example.org")).status]).toEqual([null, 403]);
  await expect(holderOf(token)).rejects.toThrow("disabled");
  await changeUser(COMMAND_LINE, id, { disabled: false });
  expect((await holderOf(token)).id).toBe(id);
});

test("the site keeps an admin who can sign in, even if two remove each other at once", async () => {
  await ensureUser("token-only@example.org", true);
  const a = await userOf(await signUp("a@example.org", await invitation("admin")));
  const b = await userOf(await signUp("b@example.org", await invitation("admin")));
  const ends = await Promise.allSettled([
    changeUser(a, b.id, { role: "member" }),
    changeUser(b, a.id, { disabled: true }),
  ]);
  expect(ends.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await firstAdminLink()).toBeNull();
});

test("of better-auth's endpoints, only those that the pages use are open", () => {
  const open = Object.values(auth().api).flatMap(({ path }) =>
    ["GET", "POST"]
      .filter((method) => isOpenEndpoint(new Request(`${SITE}/api/auth${path}`.replace(":id", "github"), { method })))
      .map(() => path),
  );
  expect(open.sort()).toEqual([
    "/callback/:id",
    "/change-password",
    "/link-social",
    "/sign-in/email",
    "/sign-in/social",
    "/sign-out",
    "/sign-up/email",
  ]);
});

describe("GitHub, played by a mock", () => {
  async function viaGithub(email: string, { path = "sign-in/social", token = "", session = "" } = {}) {
    const replies = {
      "https://github.com/login/oauth/access_token": { access_token: "invented", token_type: "bearer" },
      "https://api.github.com/user": { id: 7, login: "invented-login" },
      "https://api.github.com/user/emails": [{ email, primary: true, verified: true }],
    };
    vi.stubGlobal("fetch", async (url) => Response.json(replies[String(url)]));
    const body = { provider: "github", callbackURL: "/submit", additionalData: { invitation: token } };
    const started = await call(path, body, { cookie: session });
    const state = new URL((await started.json()).url).searchParams.get("state");
    return call(`callback/github?code=c&state=${state}`, undefined, {
      cookie: `${cookieOf(started).cookie}; ${session}`,
    });
  }

  test("a newcomer needs an invitation, and then signs in without one", async () => {
    expect((await viaGithub("g@example.org")).headers.get("location")).toContain("/sign-in?error=invitation_needed");
    const joined = await userOf(await viaGithub("g@example.org", { token: await invitation("admin") }));
    expect(joined).toMatchObject({ name: "invented-login", role: "admin" });
    expect(await userOf(await viaGithub("g@example.org"))).toEqual(joined);
  });

  test("an equal address opens no account, but its signed-in owner can link one", async () => {
    await openRegistration.set(true);
    const { id } = await ensureUser("ci@example.org", true);
    const refused = await viaGithub("ci@example.org");
    expect([refused.headers.get("location"), await userOf(refused)]).toEqual([
      "/sign-in?error=account_not_linked",
      null,
    ]);
    await resetPassword("ci@example.org", password);
    await viaGithub("other@example.org", {
      path: "link-social",
      session: cookieOf(await signIn("ci@example.org")).cookie,
    });
    expect((await userOf(await viaGithub("other@example.org"))).id).toBe(id);
  });
});
