import type { ReactNode } from "react";
import { startOf } from "@/lib/site/explorer/ends";
import { Pane, Remark } from "../panes/pane";

const LONGEST = 100_000;
const TONES: [RegExp, string][] = [
  [/^(diff |index |--- |\+\+\+ )/, "font-semibold"],
  [/^@@/, "bg-accent-soft text-accent"],
  [/^\+/, "bg-good-soft"],
  [/^-/, "bg-bad-soft"],
];

export const isPatch = (answer: unknown): answer is string =>
  typeof answer === "string" && /^\s*(diff --git |--- \S.*\n\+\+\+ )/.test(answer.slice(0, 1000));

/** `whole` is the address of all of it, if it has one. */
export function Patch({ title, patch, whole }: { title: string; patch: string; whole?: string }): ReactNode {
  const lines = startOf(patch, LONGEST).split("\n", 2000);
  return (
    <Pane title={title} className="card max-h-[70dvh] overflow-clip">
      <div className="py-2 font-mono text-xs leading-5">
        {lines.map((line, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line is nothing but its place in the patch
          <div key={at} className={`literal px-4 ${TONES.find(([form]) => form.test(line))?.[1] ?? ""}`}>
            {line || " "}
          </div>
        ))}
      </div>
      {lines.join("\n").length < patch.length && (
        <Remark>
          {whole ? (
            <a href={whole} className="link">
              Open the whole patch
            </a>
          ) : (
            "The rest of the patch is left out."
          )}
        </Remark>
      )}
    </Pane>
  );
}
