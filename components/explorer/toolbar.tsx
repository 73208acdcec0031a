import { type ReactNode, useRef, useState } from "react";
import type { TrailReply } from "@/lib/site/api/episodes";
import type { Noun } from "@/lib/site/explorer/noun";
import { LifelineLegend } from "./axis/lifeline-lane";
import { usePosition, ViewLink } from "./position";
import { Key, useKeys } from "./shortcuts";
import { useReply } from "./use-reply";
import { api, LONGEST_PHRASE, type Side } from "./view";
import { eventsAt, isCompaction } from "./wording";

type Props = { sides: readonly Side[]; steps: readonly number[]; position: number; noun: Noun };

/** Typing narrows the memory to the entries that hold the text, and Enter follows it through the episode. */
function Search(): ReactNode {
  const { view, go } = usePosition();
  const [typed, setTyped] = useState<string | null>(null);
  const input = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => input.current?.select() });
  return (
    <search className="relative min-w-48 flex-1 sm:max-w-80">
      <input
        ref={input}
        type="search"
        aria-label="Search or follow a phrase"
        placeholder="Search, or follow a phrase"
        maxLength={LONGEST_PHRASE}
        className="input peer w-full"
        value={typed ?? view.find ?? view.follow ?? ""}
        onBlur={() => setTyped(null)}
        onChange={({ target: { value } }) => {
          setTyped(value);
          go({ find: value, follow: undefined }, "fluid");
        }}
        onKeyDown={({ key, nativeEvent, currentTarget }) => {
          if (nativeEvent.isComposing || (key !== "Enter" && key !== "Escape")) return;
          if (key === "Escape") go({ find: undefined });
          else go({ follow: currentTarget.value.trim(), find: undefined, entry: undefined });
          currentTarget.blur();
        }}
      />
      <span aria-hidden="true" className="absolute top-1.5 right-2 hidden sm:peer-placeholder-shown:block">
        <Key>/</Key>
      </span>
    </search>
  );
}

export function Toolbar({ sides, steps, position, noun }: Props): ReactNode {
  const { view, go } = usePosition();
  const move = (step: number | undefined, { repeat }: KeyboardEvent): void => {
    if (step !== undefined) go({ step }, repeat ? "fluid" : undefined);
  };
  const [own, other] = sides.map(({ source }) => api.trail(source, view));
  const trails = [useReply<TrailReply>(own ?? null), useReply<TrailReply>(other ?? null)];
  const followed = new Set(trails.flatMap(({ reply }) => reply?.events.map(({ step }) => step) ?? []));
  const isEventful = (step: number): boolean =>
    followed.size > 0
      ? followed.has(step)
      : sides.some(
          ({ facts, blamed, outline }) =>
            facts.some(({ lifeline }) => eventsAt(lifeline, step).length) ||
            blamed.some(([origin]) => origin === step) ||
            outline.some((each) => each.step === step && isCompaction(each)),
        );
  useKeys({
    ArrowLeft: (event) => move(steps[position - 1], event),
    ArrowRight: (event) => move(steps[position + 1], event),
    "[": (event) => move(steps.slice(0, position).findLast(isEventful), event),
    "]": (event) => move(steps.slice(position + 1).find(isEventful), event),
    m: () => go({ memory: view.memory ? undefined : "all" }),
  });
  const stepper = (step: number | undefined, name: string, sign: string): ReactNode =>
    step === undefined ? (
      <button type="button" disabled aria-label={`${name} ${noun}`} className="button w-8">
        {sign}
      </button>
    ) : (
      <ViewLink to={{ step }} aria-label={`${name} ${noun}`} className="button w-8">
        {sign}
      </ViewLink>
    );
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-2 border-b px-4 py-2">
      {stepper(steps[position - 1], "Previous", "←")}
      {stepper(steps[position + 1], "Next", "→")}
      <Search />
      {(view.follow || view.entry || sides.some(({ facts }) => facts.length)) && (
        <span className="text-muted text-xs sm:ml-auto">
          <LifelineLegend />
        </span>
      )}
    </div>
  );
}
