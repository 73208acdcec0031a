import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, type Page } from "@playwright/test";
import { DEFAULT_ENGINES } from "../../lib/testing/engines";

const BIN = resolve(import.meta.dirname, "../../bin/memboard.mjs");
export const PASSWORD = "a long test password";

/** Arrays in `.jsonl` files are written as lines. */
export function writeFiles(folder: string, files: Record<string, unknown>) {
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    const rows = path.endsWith(".jsonl") && Array.isArray(content) ? content : [content];
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  }
}

/** A real server with a data folder of its own, driven only through the interfaces that users have. */
export class Site {
  readonly folder = mkdtempSync(join(tmpdir(), "memboard-e2e-"));
  url = "";
  /** The first admin's one-time link. */
  link = "";
  log = "";
  server?: ChildProcess;

  constructor(
    readonly settings: Record<string, string> = {},
    private readonly bin = BIN,
  ) {}

  get env() {
    return {
      ...process.env,
      ...DEFAULT_ENGINES,
      PORT: "0",
      MEMBOARD_DATA: join(this.folder, "data"),
      MEMBOARD_SANDBOX: "off",
      ...this.settings,
    };
  }

  async start(command: "serve" | "worker" = "serve") {
    this.log = "";
    this.server = spawn(process.execPath, [this.bin, command], { env: this.env });
    for (const stream of [this.server.stdout, this.server.stderr]) {
      stream?.on("data", (chunk) => {
        this.log += chunk;
      });
    }
    await expect.poll(() => this.log, { timeout: 90_000, intervals: [50] }).toMatch(/Memboard is at|worker is taking/);
    this.url = this.log.match(/Memboard is at (\S+),/)?.[1] ?? "";
    this.link = this.log.match(/http\S+\/join\S+/)?.[0] ?? "";
    return this;
  }

  async stop(signal: NodeJS.Signals = "SIGTERM") {
    if (this.server?.exitCode === null && this.server.kill(signal)) await once(this.server, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Runs the CLI on this site's data folder. */
  cli(...args: string[]): Promise<{ code: number; stdout: string; stderr: string }> {
    const options = { env: this.env, cwd: this.folder, maxBuffer: 1 << 28 };
    return promisify(execFile)(process.execPath, [this.bin, ...args], options).then(
      (output) => ({ code: 0, ...output }),
      (failure) => failure,
    );
  }

  async token(email: string, ...flags: string[]) {
    return (await this.cli("token", email, ...flags)).stdout.trim();
  }

  api(path: string, token?: string, init: RequestInit = {}) {
    return fetch(`${this.url}/api/v1${path}`, {
      ...init,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...init.headers },
    });
  }

  /** Writes files beside the data folder, and returns the folder. */
  write(name: string, files: Record<string, unknown>) {
    writeFiles(join(this.folder, name), files);
    return join(this.folder, name);
  }

  /** Uploads with the CLI, waits for the report, and returns it with the run's `id`. */
  async submit(path: string, token: string, ...flags: string[]) {
    const { stdout, stderr } = await this.cli("submit", path, "--url", this.url, "--token", token, "--json", ...flags);
    if (!stdout) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  /** Waits until no run is queued or being scored. */
  async idle() {
    await expect
      .poll(async () => (await (await this.api("/health")).json()).queued, {
        timeout: 90_000,
        intervals: [50, 100, 200],
      })
      .toBe(0);
  }

  /** Creates an account through an invitation link, by default the first admin's, and leaves the page signed in. */
  async join(page: Page, email: string, link = this.link) {
    await page.goto(link);
    await page.getByLabel("Name").fill(email.replace(/@.*/, ""));
    await page.getByLabel("Email").fill(email);
    await page.getByLabel("Password").fill(PASSWORD);
    await page.getByRole("button", { name: "Create account" }).click();
    await expect(page.getByRole("link", { name: "Account" })).toBeVisible();
  }
}
