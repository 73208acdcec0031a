import { agentBenchmarks } from "./agent-benchmarks";
import { conversationBenchmarks } from "./conversation-benchmarks";
import { Benchmark } from "./definition";
import { lifeside } from "./lifeside";
import { mmpoBenchmarks } from "./mmpo-benchmarks";
import { sandboxBenchmarks } from "./sandbox-benchmarks";

export * from "./definition";
export * from "./names";
export { unlisted } from "./unlisted";

export const builtInBenchmarks: Benchmark[] = [
  ...agentBenchmarks,
  lifeside,
  ...mmpoBenchmarks,
  ...conversationBenchmarks,
  ...sandboxBenchmarks,
].map((definition) => Benchmark.parse(definition));
