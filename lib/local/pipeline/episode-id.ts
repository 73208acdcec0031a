import type { Step } from "@/lib/core/bundle";

export type EpisodeId = { id: string; trial: number };

export const episodeOf = ({ episode: id, trial = 0 }: Pick<Step, "episode" | "trial">): EpisodeId => ({ id, trial });

export const nameOf = ({ id, trial }: EpisodeId): string => `${trial} ${id}`;
