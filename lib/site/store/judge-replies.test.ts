import { expect, test } from "vitest";
import { eachWithStore } from "@/lib/testing/store";
import { repliesOf } from "./judge-replies";

eachWithStore();

test("workers that store replies to one prompt at once all succeed, and the first reply stands", async () => {
  const store = repliesOf("fair");
  for (const hash of ["a", "b", "c", "d"]) {
    await Promise.all(Array.from({ length: 8 }, () => store.set(hash, "yes")));
    await store.set(hash, "no");
    expect(await store.get(hash)).toBe("yes");
  }
});
