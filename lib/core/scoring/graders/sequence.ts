import { textOf } from "@/lib/core/bundle";
import { byGold, type Grader } from "./grader";
import { comparedText } from "./numerals";
import { structured } from "./text";

function itemsOf(value: unknown): string[] {
  const items: unknown[] = Array.isArray(value) ? value : textOf(value).split(/->|[,;\n→>]/);
  return items.map(comparedText).filter(Boolean);
}

/** The cheapest way to turn one list into the other, at 1 to insert or delete and the given cost to replace. */
function editDistance(said: string[], wanted: string[], replaceCost: number): number {
  let row = Array.from({ length: wanted.length + 1 }, (_, index) => index);
  for (const [i, item] of said.entries()) {
    const above = row;
    row = [i + 1];
    for (const [j, other] of wanted.entries()) {
      const replaced = (above[j] ?? 0) + (item === other ? 0 : replaceCost);
      row.push(Math.min(replaced, (above[j + 1] ?? 0) + 1, (row[j] ?? 0) + 1));
    }
  }
  return row[wanted.length] ?? 0;
}

/** The mean of LCS-F1 and edit similarity. When replacing costs 2, the distance is |p| + |g| − 2·LCS. */
export const sequence: Grader = byGold((answer, gold) => {
  const [said, wanted] = [itemsOf(structured(answer)), itemsOf(gold)];
  if (said.length + wanted.length === 0) return 1;
  const lcsF1 = 1 - editDistance(said, wanted, 2) / (said.length + wanted.length);
  const similarity = 1 - editDistance(said, wanted, 1) / Math.max(said.length, wanted.length);
  return (lcsF1 + similarity) / 2;
});
