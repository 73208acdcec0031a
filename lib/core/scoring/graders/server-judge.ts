import type { Grader } from "./grader";
import { gradeVerdict } from "./outcomes";

/** The judge is shown the key's gold whatever the upload holds, so other gold there is no reason to lose a rank. */
export const serverJudge: Grader = {
  basis: "rule",
  usesGold: false,
  grade: (_result, _task, serverVerdict) => gradeVerdict(serverVerdict),
};
