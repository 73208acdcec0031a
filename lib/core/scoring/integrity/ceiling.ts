import { PASS_MARK } from "../graders/grader";
import { gradeVerdict } from "../graders/outcomes";
import { type Check, percent } from "./check";

/** A run that is right more often than the undisputed tasks allow has agreed with gold answers that are known to be wrong. */
export function aboveCeiling(): Check {
  const groups = new Map<string | undefined, { tasks: number; disputed: number; passed: number }>();
  return {
    see({ verdict }, task, { outcome }) {
      const group = groups.get(task.ability) ?? { tasks: 0, disputed: 0, passed: 0 };
      groups.set(task.ability, group);
      group.tasks++;
      group.disputed += Number("excluded" in task && task.excluded !== undefined);
      const judged = gradeVerdict(verdict)?.measures.score;
      group.passed += Number(judged === undefined ? outcome.status === "passed" : judged >= PASS_MARK);
    },
    notices: () =>
      [...groups]
        .filter(([, { tasks, disputed, passed }]) => passed > tasks - disputed)
        .map(([ability, { tasks, disputed, passed }]) => ({
          code: "above-ceiling",
          severity: "warning",
          message: `With the disputed tasks, ${percent(passed / tasks)} of ${ability ?? "the tasks"} pass, though only ${percent(1 - disputed / tasks)} have a sound gold answer.`,
          remedy: "The answers or their judge agree with gold that is wrong. The figures here leave those tasks out.",
        })),
  };
}
