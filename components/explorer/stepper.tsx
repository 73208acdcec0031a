"use client";

import clsx from "clsx";
import { type ReactNode, useMemo, useState } from "react";
import type { Noun } from "@/lib/site/explorer/noun";
import { Axis } from "./axis/axis";
import { SessionList } from "./panes/session-list";
import { SidePanes } from "./panes/side-panes";
import { usePosition } from "./position";
import { Toolbar } from "./toolbar";
import { Replies, RepliesContext } from "./use-reply";
import { positionOf, type Side, stepsOf } from "./view";

type Props = {
  /** One `Side` or two. As props, a long outline would take React several times as long to send and to read. */
  sidesJson: string;
  /** The step shown where the address names none. */
  opening: number;
  noun: Noun;
  /** The replies that the first view needs, by their addresses. */
  preloaded: Record<string, unknown>;
  /** For each side, the pane of what was retrieved for the question. */
  retrieved: ReactNode[];
};

/** The axis and the panes below it. It arrives as HTML, and from then on steps by itself. */
export function Stepper({ sidesJson, opening, noun, preloaded, retrieved }: Props): ReactNode {
  const [replies] = useState(() => new Replies(preloaded));
  const sides = useMemo((): [Side, ...Side[]] => JSON.parse(sidesJson), [sidesJson]);
  const steps = useMemo(() => stepsOf(sides), [sides]);
  const position = positionOf(steps, usePosition().view.step ?? opening);
  const shared = { steps, position, noun };
  const paired = sides.length > 1;
  return (
    <RepliesContext value={replies}>
      <div className="card overflow-clip">
        <Toolbar sides={sides} {...shared} />
        <Axis sides={sides} {...shared} />
        <div
          className={clsx(
            "grid gap-px border-t bg-line",
            paired
              ? "md:grid-cols-2 lg:grid-cols-[14rem_1fr_1fr]"
              : "lg:h-[max(28rem,100dvh-26rem)] lg:grid-cols-[14rem_minmax(0,1fr)]",
          )}
        >
          <SessionList side={sides[0]} {...shared} />
          {sides.map((side, at) => (
            <SidePanes
              key={side.source.run}
              side={side}
              step={steps[position] ?? 0}
              noun={noun}
              paired={paired}
              retrieved={retrieved[at]}
            />
          ))}
        </div>
      </div>
    </RepliesContext>
  );
}
