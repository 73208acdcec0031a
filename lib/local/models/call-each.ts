import { inParallel } from "./in-parallel";
import { ModelError } from "./model-error";

/** So many calls in a row without a reply end a job, unless it is their prompts that are at fault. */
const FAILURES_IN_A_ROW = 10;

type Calls<Item> = {
  concurrency: number;
  call(item: Item): Promise<void>;
  /** Whether the model has done this job before, and still answers a harmless prompt. */
  isWorking(): Promise<boolean>;
  /** Told of each call once it is over, with its error if it failed. */
  onEnd(item: Item, error: ModelError | null): void;
};

/** Makes a call for each item. One that fails ends nothing, unless the endpoint refuses every prompt or is down. */
export async function callEach<Item>(
  items: AsyncGenerator<Item> | Generator<Item>,
  { concurrency, call, isWorking, onEnd }: Calls<Item>,
): Promise<void> {
  let inARow = 0;
  await inParallel(items, concurrency, async (item) => {
    const error = await call(item).then(
      () => null,
      (thrown: unknown) => {
        if (thrown instanceof ModelError && thrown.kind !== "refused") return thrown;
        throw thrown;
      },
    );
    inARow = error?.kind === "unavailable" ? inARow + 1 : 0;
    // A resumed job starts with the prompts that failed before. They may all fail again though the model is up, so ask
    // it.
    if (inARow >= FAILURES_IN_A_ROW) {
      if (!(await isWorking())) throw error;
      inARow = 0;
    }
    onEnd(item, error);
  });
}
