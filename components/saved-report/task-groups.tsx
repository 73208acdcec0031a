import type { ReactNode } from "react";
import { CHANGE_NAMES } from "@/components/compare/moves-table";
import { MISSES } from "@/components/failures/kinds";
import { CAUSES } from "@/components/run/outcome";
import { countOf, formatCount } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import type { Reason } from "@/lib/site/saved-report/choice";
import type { SavedReport } from "@/lib/site/saved-report/content";
import { TaskCard } from "./task-card";

function wordsFor(reason: Reason): { name: string; meaning?: string } {
  switch (reason.by) {
    case "id":
      return { name: "Chosen tasks" };
    case "filter": {
      const conditions = Object.entries(reason.filter).map(
        ([name, value]) => `${name === "q" ? "text" : name}: ${value}`,
      );
      return { name: "Chosen tasks", meaning: `The filter was ${conditions.join(", ")}.` };
    }
    case "cause":
      return reason.cause === "unknown" ? { ...CAUSES.unknown, name: "Cause unknown" } : CAUSES[reason.cause];
    case "miss":
      return MISSES[reason.miss];
    case "change":
      return { name: CHANGE_NAMES[reason.change] };
  }
}

/** Each group says how many tasks it stands for, so that nobody takes a few examples for all. */
export function TaskGroups({ groups, isAlone }: { groups: SavedReport["groups"]; isAlone: boolean }): ReactNode {
  return groups.map(({ reason, run, total, tasks }) => {
    const { name, meaning = "" } = wordsFor(reason);
    const title = run && !isAlone ? `${name} in ${run.letter}` : name;
    const share = `${tasks.length < total ? `${formatCount(tasks.length)} of ` : ""}${countOf(total, "task")}.`;
    return (
      <Section key={title} title={title} description={<span className="wrap-anywhere">{`${share} ${meaning}`}</span>}>
        {Array.from(tasks.entries(), ([position, task]) => (
          <TaskCard key={position} task={task} isAlone={isAlone} />
        ))}
      </Section>
    );
  });
}
