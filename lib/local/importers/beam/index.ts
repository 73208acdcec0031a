import type { Refiner } from "../rows";

/** mem0's harness counts conversations from 0 and questions across abilities: `1M_0_q5_event_ordering`. */
const MEM0_ID = /^\w+?_(\d+)_q(\d+)_(\w+)$/;

/** Gives both harnesses' rows the same ids: the conversation's folder, the ability, and the position among its two. */
export const refineBeam: Refiner = () => (result) => {
  const [, index, number, ability] = MEM0_ID.exec(result.task) ?? [];
  const conversation = ability ? String(Number(index) + 1) : result.episode;
  return {
    ...result,
    task: ability ? `${conversation}-${ability}-${Number(number) % 2}` : result.task,
    episode: conversation && [result.track, conversation].filter(Boolean).join("-"),
    unanswerable: result.ability === "abstention" || undefined,
  };
};
