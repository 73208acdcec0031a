import { LOCOMO_ABILITIES } from "@/lib/core/benchmarks/locomo-mapping";
import { messageText, textOf } from "@/lib/core/bundle";
import { sessionNamed } from "@/lib/core/scoring/graders/locomo";
import type { Refiner } from "../rows";
import { textIds } from "../text-ids";
import { taskOf, trackOf } from "./task";

export { locomoKeyImporter } from "./key";

export const refineLocomo: Refiner = (key) => {
  const idOf = textIds();
  return (result, task) => {
    const category = LOCOMO_ABILITIES.findIndex((ability) => ability === (task ?? result).ability) + 1;
    // Harnesses fill the gold of category 5 with the trap, or with words of their own.
    const gold = category === 5 ? undefined : textOf(result.gold) || undefined;
    if (!key) {
      const { question = "", evidence } = result;
      const id = !question
        ? result.task
        : idOf(`${category === 5 ? "adversarial " : ""}${question.replace(/\s+/g, " ")}`, result.trial);
      const episode = result.episode?.replace(/^\d+$/, "conversation-$&");
      Object.assign(result, taskOf(id, episode, { question, gold, category, evidence }));
      return;
    }
    if (!task) {
      result.track = trackOf(category);
      return;
    }
    for (const item of result.answer !== undefined && Array.isArray(result.retrieved) ? result.retrieved : []) {
      if (typeof item === "string" || item.text || item.id?.includes(":")) continue;
      const session = key.sessions.get(task.episode ?? "")?.find(({ step }) => step === sessionNamed(item.id ?? ""));
      item.text = session?.messages?.map(messageText).join("\n") ?? "";
    }
    // The official rule reads an open-domain gold only up to its first semicolon, and some harnesses cut it there.
    const isCut = category === 3 && gold?.trim() === textOf(task.gold).split(";")[0]?.trim();
    if (isCut || gold === undefined) result.gold = undefined;
  };
};
