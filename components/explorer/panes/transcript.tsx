import clsx from "clsx";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { StepReply, Turn } from "@/lib/site/api/episodes";
import { ExcerptText, Fields } from "../excerpt-text";
import { api } from "../view";
import { PanePager, Remark } from "./pane";
import { ProbeReply } from "./probe-reply";

const MACHINE = "rounded-md bg-sunken px-2.5 py-1.5 font-mono text-xs leading-5";

/** A saved report has no `values` to fetch images from, and shows only some messages: `afterGap` marks a skip. */
type MessageProps = { turn: Turn; values?: string; afterGap?: boolean };

export function Message({ turn, values, afterGap }: MessageProps): ReactNode {
  const { role, name, id, evidence, texts, calls, images } = turn;
  const isWanted = evidence || texts.some(({ pieces }) => pieces.some(({ marked }) => marked));
  const isTool = ["tool", "function", "output"].includes(role);
  return (
    <li
      data-wanted={evidence || undefined}
      className={clsx(
        "grid gap-x-3 border-l-2 py-1.5 pr-4 pl-3.5 sm:grid-cols-[4.5rem_minmax(0,1fr)]",
        isWanted ? "border-warn bg-warn-soft/30" : "border-transparent",
      )}
    >
      {afterGap && <p className="col-span-full pb-1.5 text-muted text-xs">⋯ messages left out</p>}
      <p title={id} className={clsx("font-medium text-xs leading-5 wrap-anywhere", role !== "user" && "text-muted")}>
        {isTool ? role : (name ?? role)}
      </p>
      <div className="min-w-0 max-w-4xl space-y-1.5">
        {texts.map((text, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a message's parts never move
          <p key={at} className={clsx(isTool && MACHINE, text.pieces.length === 0 && "hidden")}>
            {isTool && name && <strong className="block">{name} returned</strong>}
            <ExcerptText excerpt={text} values={values} fold={role === "user" ? 900 : 500} />
          </p>
        ))}
        {calls.map(({ name, value }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: one tool may be called twice
          <p key={at} className={MACHINE}>
            <strong className="text-accent wrap-anywhere">→ {name}</strong>{" "}
            <ExcerptText excerpt={value} values={values} />
          </p>
        ))}
        {images.map(
          (path) =>
            path &&
            values && (
              <a key={path} href={api.value(values, path)} target="_blank" rel="noreferrer" className="block w-fit">
                {/* biome-ignore lint/performance/noImgElement: it is behind an access check, and must not be cached */}
                <img
                  src={api.value(values, path)}
                  alt="Screenshot"
                  loading="lazy"
                  className="max-h-72 rounded border"
                />
              </a>
            ),
        )}
        {!values && images.length > 0 && <p className="text-muted text-xs">Its images are left out.</p>}
        {values && images.includes(null) && (
          <p className="text-muted text-xs">An image is not shown. Only PNG, JPEG, GIF and WebP data: URLs are.</p>
        )}
        {evidence && <Badge tone="warn">The key's evidence · {id}</Badge>}
      </div>
    </li>
  );
}

function Aside({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="mx-4 mb-3 space-y-1.5 rounded-md border border-edge border-dashed px-3 py-2">
      <h3 className="font-medium text-muted text-xs">{title}</h3>
      {children}
    </div>
  );
}

/** What was said and done in a step and, apart from it, what the agent could not see or was only asked on the side. */
export function Transcript({ reply, values }: { reply: StepReply; values: string }): ReactNode {
  const { messages, world, probe, metadata } = reply;
  return (
    <>
      {messages.total === 0 && <Remark>No messages were recorded here.</Remark>}
      <PanePager page={messages} name="turn" />
      <ol className="py-2 empty:hidden">
        {messages.rows.map((turn) => (
          <Message key={turn.position} turn={turn} values={values} />
        ))}
      </ol>
      {world.length > 0 && (
        <Aside title="Unspoken: the agent could not see this">
          <Fields fields={world} values={values} />
        </Aside>
      )}
      {probe && (probe.tokenCount > 0 || probe.text.pieces.length > 0 || probe.problem) && (
        <Aside title="Probe: the model's reply from memory alone">
          <ProbeReply probe={probe} values={values} />
        </Aside>
      )}
      {metadata.length > 0 && (
        <Aside title="Metadata">
          <Fields fields={metadata} values={values} />
        </Aside>
      )}
    </>
  );
}
