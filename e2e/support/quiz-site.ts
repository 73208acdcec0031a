import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { openDatabase } from "../../lib/local/sqlite";
import { QUIZ, quizKey } from "../../lib/testing/quiz";
import { Site } from "./site";

/** A site with the quiz, for tests that go behind its pages to its processes and files. */
export class QuizSite extends Site {
  bearer = "";

  async addQuiz(tasks = 10) {
    const folder = this.write("quiz", { "quiz.json": QUIZ, "key.jsonl": quizKey(tasks) });
    expect((await this.cli("benchmark", "add", join(folder, "quiz.json"))).code).toBe(0);
    expect((await this.cli("key", "add", "quiz", join(folder, "key.jsonl"))).code).toBe(0);
    this.bearer = await this.token("owner@example.org", "--admin");
    return this;
  }

  send(body: BodyInit, system: string) {
    const query = new URLSearchParams({ filename: "answers.jsonl", benchmark: "quiz", system });
    return this.api(`/runs?${query}`, this.bearer, { method: "POST", body, duplex: "half" });
  }

  async accepted(body: BodyInit, system: string): Promise<string> {
    const reply = await this.send(body, system);
    expect(reply.status, await reply.clone().text()).toBe(202);
    return (await reply.json()).id;
  }

  async run(id: string) {
    return (await this.api(`/runs/${id}`, this.bearer)).json();
  }

  /** A run's score once it is ready, or its reason once it has failed. */
  async outcome(id: string) {
    await expect
      .poll(async () => (await this.run(id)).status, { timeout: 90_000, intervals: [100] })
      .toMatch(/ready|failed/);
    const { error, report } = await this.run(id);
    return error?.message ?? report.tracks[0].metrics.score.value;
  }

  openCatalog() {
    return openDatabase(join(this.env.MEMBOARD_DATA, "catalog.db"), { timeout: 30_000 });
  }

  rows(sql: string) {
    const db = this.openCatalog();
    try {
      return db.prepare(sql).all();
    } finally {
      db.close();
    }
  }

  /** Stops the main worker where it stands, and returns its id. That is never in a write, or all others would wait for it. */
  freezeWorker() {
    const [worker] = this.workers("main");
    const db = this.openCatalog();
    try {
      db.transaction(() => signal(worker, "SIGSTOP")).immediate();
    } finally {
      db.close();
    }
    return worker;
  }

  /** The process ids of this server's own workers. */
  workers(lane = "") {
    const listing = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" });
    const own = new RegExp(`^ *(\\d+) +${this.server?.pid} .*worker\\.mjs ${lane}`, "gm");
    return Array.from(listing.matchAll(own), ([, pid]) => Number(pid));
  }
}

/** Answers to the quiz, of which the first `right` are right. */
export function answers(right: number, tasks = 10) {
  const lines = quizKey(tasks).map(({ task, gold }, n) =>
    JSON.stringify({ task, answer: n < right ? gold : "no idea" }),
  );
  return `${lines.join("\n")}\n`;
}

/** False if the process had already gone. */
export function signal(pid: number, name: NodeJS.Signals | 0) {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}
