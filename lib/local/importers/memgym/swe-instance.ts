import { z } from "zod";
import { type BundleRecord, type Message, messageText, type Place, Text, type Usage } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { incidental, Label, maybe, readAs } from "../foreign";
import { chatMessage, SweMessage, usageOf } from "../mini-swe-agent/messages";
import { lastEpisode } from "./memory-log";
import type { EpisodeRatio } from "./swe-compression";
import { Settings, Training } from "./swe-log";
import { sweMemory } from "./swe-memory";

export const Replay = z.object({
  dataset: Label,
  model: Label,
  memory_strategy: Label,
  memory_config: maybe(Settings),
  status: Label,
  reward: maybe(z.number()),
  patch: maybe(z.string()),
  messages: z.array(SweMessage),
});

const Trajectory = lastEpisode(
  z.object({
    steps: z.array(
      z.object({
        action: incidental(Text),
        metadata: incidental(z.object({ role: Label })),
        info: incidental(z.object({ evaluation: maybe(z.object({ success: z.boolean(), message: Label })) })),
      }),
    ),
  }),
);

export type SweFiles = Partial<Record<"replay" | "training" | "trajectory", UploadFile>>;

/** What an instance's own files say of it, once its steps have been passed on. */
export type SweTrace = {
  status?: string;
  reward?: number;
  patch?: string;
  question?: string;
  usage?: Usage;
  /** Null where the trajectory shows that no tests ran. */
  evaluation?: { success: boolean; message?: string } | null;
  compression?: EpisodeRatio;
};

export async function* sweSteps(
  episode: string,
  files: SweFiles,
  isBaseline: boolean,
): AsyncGenerator<BundleRecord, SweTrace> {
  const replay = await readAs(Replay, files.replay);
  const recorded = (await readAs(Trajectory, files.trajectory))?.steps;
  const training = await readAs(Training, files.training);
  const messages: Message[] =
    replay?.messages.map(chatMessage) ??
    recorded?.flatMap(({ action, metadata }) => (metadata?.role ? { role: metadata.role, content: action } : [])) ??
    [];
  const place: Place = { file: (files.replay ?? files.trajectory)?.path ?? null };
  const log = {
    ...replay?.memory_config,
    strategy: replay?.memory_strategy,
    messages,
    calls: training?.steps.flatMap(({ memory }) => memory ?? []) ?? [],
    records: training?.condensation_history ?? [],
  };
  const { steps, compression } = await sweMemory(episode, log, isBaseline);
  for (const step of steps) yield { kind: "step", step, place };
  const asked = messages.find(({ role }) => role === "user");
  return {
    status: replay?.status,
    reward: replay?.reward,
    patch: replay?.patch,
    question: asked && messageText(asked),
    usage: replay && usageOf(replay.messages),
    evaluation: recorded && (recorded.findLast(({ info }) => info?.evaluation)?.info?.evaluation ?? null),
    compression: isBaseline && messages.length > 0 ? { ratio: 1, exact: true } : compression,
  };
}
