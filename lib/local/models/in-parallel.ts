/**
 * Draws items only as workers come free, so that a long job never holds all of its prompts. After a failure it draws no
 * more, but lets the calls under way end, since their replies are paid for.
 */
export async function inParallel<Item>(
  items: AsyncGenerator<Item> | Generator<Item>,
  workers: number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const outcomes = await Promise.allSettled(
    Array.from({ length: workers }, async () => {
      // Leaving this loop by an error closes the generator, which ends the other workers' loops too.
      for await (const item of items) await work(item);
    }),
  );
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}
