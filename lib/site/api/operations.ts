import { z } from "zod";
import { Comparison } from "@/lib/core/comparison";
import { BadgeQuery, BoardQuery, BoardReply, ExportQuery } from "./boards";
import { CompareQuery } from "./compare";
import { SignalQuery, SignalReply, StepQuery, StepReply, TrailQuery, TrailReply, ValueQuery } from "./episodes";
import { KeyQuery, KeyReply } from "./keys";
import {
  Accepted,
  HistoryQuery,
  HistoryReply,
  MemoryQuery,
  RunChange,
  RunReply,
  RunSettings,
  RunsQuery,
  RunsReply,
  ScoringQuery,
  UploadQuery,
} from "./runs";
import { SavedReportQuery } from "./saved-report";
import { RunsTasksQuery, TasksQuery, TasksReply } from "./tasks";
import { TrainingQuery } from "./training";

export type Operation = {
  summary: string;
  description?: string;
  /** Who may call it. Anyone, if absent, though a token shows them their private runs too. */
  needs?: "member" | "owner" | "admin";
  query?: z.ZodObject;
  body?: z.ZodObject | "file";
  /** 200, if absent. */
  statuses?: number[];
  /** A schema of JSON, or the media types of anything else. */
  reply: z.ZodType | string[];
};

const Health = z.object({ status: z.literal("ok"), queued: z.int().describe("Runs that wait or are being scored.") });

const VALUE_TYPES = ["text/plain", "image/*"];
const EPISODE = "/runs/{id}/episodes/{episode}";
const BOARD = "/boards/{benchmark}/{track}";

/** Every route under /api/v1, by group, then by method and path. A test keeps it in step with the routes. */
export const OPERATIONS: Record<string, Record<string, Operation>> = {
  Runs: {
    "POST /runs": {
      summary: "Upload a run",
      description:
        "The body is the result file or an archive, and the declared fields override what it says. The same bytes and fields again give the same id. Past a hidden key's quota the answer is 429, or the run fails and says when to come back.",
      needs: "member",
      query: UploadQuery,
      body: "file",
      statuses: [202],
      reply: Accepted,
    },
    "GET /runs": { summary: "List public runs, or your own", query: RunsQuery, reply: RunsReply },
    "GET /runs/{id}": { summary: "Read a run's status and report", query: ScoringQuery, reply: RunReply },
    "PATCH /runs/{id}": {
      summary: "Correct, share, publish, supersede or withdraw a run",
      description: "If one part is refused, nothing changes. An empty object only reads the settings.",
      needs: "owner",
      body: RunChange,
      reply: RunSettings,
    },
    "DELETE /runs/{id}": { summary: "Delete a run", needs: "owner", statuses: [204], reply: [] },
    "POST /runs/{id}/memory": {
      summary: "Add a memory store to a run",
      description:
        "The body is the store's file or an archive. It takes the place of any earlier store, and the run is scored again. No score changes, so no quota is used.",
      needs: "owner",
      query: MemoryQuery,
      body: "file",
      statuses: [202],
      reply: Accepted,
    },
    "DELETE /runs/{id}/memory": {
      summary: "Remove the store that was added",
      needs: "owner",
      statuses: [204],
      reply: [],
    },
    "GET /runs/{id}/bundle": { summary: "Download a run as a bundle", query: ScoringQuery, reply: ["application/zip"] },
    "GET /compare": {
      summary: "Compare a run with a reference",
      description:
        "Differences are the new run minus the reference. `moves` says where each task went, and `regressions` what would fail a gate.",
      query: CompareQuery,
      reply: Comparison,
    },
    "GET /report.html": {
      summary: "Save a report as one HTML file",
      description:
        "It has the runs' figures, their comparison with the first, their funnels, and chosen tasks with their traces. By default those are a few failures of each cause, or a few tasks that changed. `task`, or a filter of the task list, chooses others.",
      query: SavedReportQuery,
      reply: ["text/html"],
    },
    "GET /history": { summary: "List changes to published runs and keys", query: HistoryQuery, reply: HistoryReply },
  },
  "Tasks and episodes": {
    "GET /runs/{id}/tasks": { summary: "List a run's tasks", query: TasksQuery, reply: TasksReply },
    "GET /runs/{id}/tasks.csv": { summary: "Download all tasks that match", query: TasksQuery, reply: ["text/csv"] },
    "GET /tasks.csv": {
      summary: "Download the tasks of several runs as one table",
      description: "A row for each run, task and trial, with the run's system, reasoner and parameters as columns.",
      query: RunsTasksQuery,
      reply: ["text/csv"],
    },
    "GET /runs/{id}/tasks/{task}/value": {
      summary: "Read one whole value of a task",
      query: ValueQuery,
      reply: VALUE_TYPES,
    },
    [`GET ${EPISODE}/steps/{step}`]: {
      summary: "Read a step, with the memory after it",
      query: StepQuery,
      reply: StepReply,
    },
    [`GET ${EPISODE}/steps/{step}/value`]: {
      summary: "Read one whole value of a step",
      query: ValueQuery,
      reply: VALUE_TYPES,
    },
    [`GET ${EPISODE}/trail`]: { summary: "Follow a phrase or a memory entry", query: TrailQuery, reply: TrailReply },
    [`GET ${EPISODE}/signal`]: {
      summary: "Compute an episode's training signal",
      query: SignalQuery,
      reply: SignalReply,
    },
    "GET /runs/{id}/training.jsonl": {
      summary: "Download the training signal of every task",
      description: "One line for each trial of a task, with the entropy, dense reward and advantage of every turn.",
      query: TrainingQuery,
      reply: ["application/jsonl"],
    },
  },
  Boards: {
    [`GET ${BOARD}`]: { summary: "Read a board", query: BoardQuery, reply: BoardReply },
    [`GET ${BOARD}/export`]: {
      summary: "Download a board",
      query: ExportQuery,
      reply: ["text/csv", "application/json", "text/markdown", "application/x-tex"],
    },
    [`GET ${BOARD}/badge.svg`]: { summary: "Draw a public run's badge", query: BadgeQuery, reply: ["image/svg+xml"] },
  },
  Keys: {
    "POST /keys/{benchmark}": {
      summary: "Add a key version",
      description: "The body is the benchmark's own dataset file, or a key in JSON Lines.",
      needs: "admin",
      query: KeyQuery,
      body: "file",
      statuses: [201, 200],
      reply: KeyReply,
    },
    "GET /keys/{benchmark}/questions": {
      summary: "Download the sessions and questions, with no answers",
      reply: ["application/zip"],
    },
  },
  Site: {
    "GET /health": { summary: "Check that the site can serve", reply: Health },
    "GET /openapi.json": {
      summary: "Read this description as OpenAPI 3.1",
      reply: z.looseObject({ openapi: z.string() }),
    },
  },
};

export type Route = Operation & { group: string; method: string; path: string };

export const ROUTES: Route[] = Object.entries(OPERATIONS).flatMap(([group, operations]) =>
  Object.entries(operations).map(([name, operation]) => {
    const [method = "", path = ""] = name.split(" ");
    return { ...operation, group, method, path };
  }),
);
