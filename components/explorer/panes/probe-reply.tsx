import clsx from "clsx";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { countOf } from "@/components/ui/format";
import type { ProbeToken, StepReply } from "@/lib/site/api/episodes";
import { ExcerptText } from "../excerpt-text";

/** The entropy, in nats, that gets the darkest shade. It is fixed, so that shades compare from step to step. */
const DARKEST = 2;

const shadeOf = (entropy: number | null): string =>
  `color-mix(in srgb, var(--color-accent) ${Math.round(42 * Math.min(1, (entropy ?? 0) / DARKEST))}%, transparent)`;

function Alternatives({ token: { token, entropy, alternatives } }: { token: ProbeToken }): ReactNode {
  if (entropy === null) return "No alternatives were listed for this token.";
  return (
    <>
      <span>{entropy.toFixed(2)} nats</span>
      {alternatives.map((other, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two tokens may read the same
        <span key={at} className={clsx(other.token === token && "font-semibold")}>
          <code className="literal text-ink">{JSON.stringify(other.token)}</code> {(100 * other.probability).toFixed(1)}
          %
        </span>
      ))}
    </>
  );
}

/** The reply is one stop for Tab, and the arrow keys then move among its tokens. */
export function ProbeReply({ probe, values }: { probe: NonNullable<StepReply["probe"]>; values: string }): ReactNode {
  const { tokens, tokenCount, text, truncated, problem } = probe;
  const [chosen, choose] = useState<number | null>(null);
  const token = tokens[chosen ?? -1];
  const move = (event: KeyboardEvent<HTMLElement>): void => {
    const { previousElementSibling, nextElementSibling } = event.currentTarget;
    const neighbour = { ArrowLeft: previousElementSibling, ArrowRight: nextElementSibling }[event.key];
    if (neighbour !== undefined) event.preventDefault();
    if (neighbour instanceof HTMLElement) neighbour.focus();
  };
  return (
    <>
      <p className="literal leading-6">
        {tokens.length === 0 && <ExcerptText excerpt={text} values={values} />}
        {tokens.map(({ token, entropy }, at) => (
          // biome-ignore lint/a11y/useSemanticElements: a button cannot break across lines as text does
          <span
            // biome-ignore lint/suspicious/noArrayIndexKey: a token is nothing but its place in the reply
            key={at}
            role="button"
            aria-label={token.trim() ? undefined : "white space"}
            tabIndex={at === (chosen ?? 0) ? 0 : -1}
            onPointerEnter={() => choose(at)}
            onFocus={() => choose(at)}
            onKeyDown={move}
            className={clsx("mr-px cursor-default py-0.5 outline-offset-0", at === chosen && "ring-1 ring-ink")}
            style={{ background: shadeOf(entropy) }}
          >
            {token}
          </span>
        ))}
      </p>
      {tokens.length > 0 && (
        <p
          role="status"
          className={clsx(
            "flex min-h-5 flex-wrap items-center gap-x-3 bg-surface text-muted text-xs tabular-nums",
            token && "sticky bottom-0",
          )}
        >
          {token ? (
            <Alternatives token={token} />
          ) : (
            "The stronger the shade, the less sure. Point at a token, or focus it."
          )}
        </p>
      )}
      <p className="text-muted text-xs empty:hidden">
        {tokenCount > tokens.length && `${countOf(tokenCount - tokens.length, "more token")} count in the entropy. `}
        {truncated && "The reply hit its length cap. "}
        {problem && `Its log-probabilities give no entropy. ${problem}`}
      </p>
    </>
  );
}
