import { normalText } from "@/lib/core/language/words";
import { comparedText } from "./graders/numerals";

/** Whether an upload's gold is the key's, or one of the answers that the key accepts. */
export function sameGold(keyed: unknown, uploaded: unknown): boolean {
  if (keyed === uploaded) return true;
  const accepted: unknown[] = Array.isArray(keyed) ? [keyed, ...keyed] : [keyed];
  return accepted.some(
    (one) => normalText(one) === normalText(uploaded) || comparedText(one) === comparedText(uploaded),
  );
}
