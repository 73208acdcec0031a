import { textOf } from "@/lib/core/bundle";
import { bestOf, byGold, type Grader } from "./grader";

/** Equal with nothing normalised, as AMemGym compares two states. */
export const identical: Grader = byGold((answer, gold) => Number(JSON.stringify(answer) === JSON.stringify(gold)));

/** Dynamic Cheatsheet's rule for AIME. It neither trims nor reads numbers, so "025" is not 25. */
export const aime: Grader = byGold((answer, gold) => {
  const said = textOf(answer)
    .toLowerCase()
    .replace(/[,;:."]/g, "")
    .replaceAll("\n", " ");
  return bestOf(gold, (accepted) => Number(said === textOf(accepted).toLowerCase()));
});
