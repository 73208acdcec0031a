// What a thread of the pool runs. It is built apart, as `dist/thread.mjs`.
export { gradeTasks } from "./grade-tasks";
export { processEpisodes } from "./process-episodes";

export const isLoaded = (): boolean => true;
