import { type Delta, MemoryState } from "@/lib/core/trace";

/** The texts that memory holds after each of an episode's steps. */
export function memoryAfterEach({ steps }: { steps: { delta: Delta }[] }) {
  const state = new MemoryState();
  return steps.map(({ delta }) => {
    state.apply(delta);
    return state.list().map(({ text }) => text);
  });
}
