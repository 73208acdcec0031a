"use client";

import clsx from "clsx";
import { Fragment, type ReactNode, use, useState } from "react";
import { formatCount } from "@/components/ui/format";
import { IsSaved } from "@/components/ui/is-saved";
import type { Excerpt, Field, Piece } from "@/lib/site/api/episodes";
import { endOf, startOf } from "@/lib/site/explorer/ends";
import { api } from "./view";

/** `values` is where the rest of a cut text can be had. A stretch much longer than `fold` starts out folded. */
type Props = { excerpt: Excerpt; values?: string; fold?: number };

const GAP = "mx-1 rounded bg-accent-soft px-1.5 py-px font-medium font-sans text-accent text-xs hover:underline";
const CONTEXT = 120;
const LEAST_FOLDED = 250;

function Styled({ piece: { change, marked }, children }: { piece: Piece; children: ReactNode }): ReactNode {
  const text = marked ? <mark className="font-medium ring-1 ring-warn/50">{children}</mark> : children;
  if (change === "added")
    return (
      <ins className="rounded-xs bg-good-soft text-good decoration-good/30 underline-offset-3 [del+&]:ml-1">{text}</ins>
    );
  return change ? <del className="rounded-xs bg-bad-soft text-bad decoration-bad/50">{text}</del> : text;
}

/** Uploaded text, literally, with its marks and changes. */
export function ExcerptText({ excerpt: { pieces, path }, values, fold = 900 }: Props): ReactNode {
  const isSaved = use(IsSaved);
  const [open, setOpen] = useState(isSaved);
  const shown = pieces.map((piece, at): ReactNode => {
    const { text, omitted } = piece;
    if (omitted !== undefined) {
      if (isSaved) return <span className="text-muted text-xs"> [{formatCount(omitted)} characters cut] </span>;
      if (!values || !path) return " … ";
      return (
        <a href={api.value(values, path)} target="_blank" rel="noreferrer" className={GAP}>
          {formatCount(omitted)} characters cut: open the whole text ↗
        </a>
      );
    }
    // Between changes or marks, only their surroundings matter.
    const isContext = !piece.change && pieces.some(({ change, marked }) => change || marked);
    const [head, tail] = isContext ? [at > 0 ? CONTEXT : CONTEXT / 2, at < pieces.length - 1 ? CONTEXT : 0] : [fold, 0];
    if (open || text.length <= head + tail + LEAST_FOLDED) return <Styled piece={piece}>{text}</Styled>;
    const start = startOf(text, head).replace(/\s\S{0,20}$/, "");
    const end = tail ? endOf(text, tail).replace(/^\S{0,20}\s/, "") : "";
    return (
      <>
        <Styled piece={piece}>{start}</Styled>
        <button type="button" className={GAP} onClick={() => setOpen(true)}>
          … {formatCount(text.length - start.length - end.length)} more
        </button>
        {end && <Styled piece={piece}>{end}</Styled>}
      </>
    );
  });
  return (
    <span className="literal">
      {shown.map((node, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a piece is nothing but its place in the text
        <Fragment key={at}>{node}</Fragment>
      ))}
    </span>
  );
}

/** On a phone, a long name such as `graph_context_used` then wraps between its words. */
const breakable = (name: string): ReactNode =>
  name.split(/(?<=_)/).map((word, at) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: a word is nothing but its place in the name
    <Fragment key={at}>
      {at > 0 && <wbr />}
      {word}
    </Fragment>
  ));

export function Fields({
  fields,
  values,
  className,
}: {
  fields: Field[];
  values: string;
  className?: string;
}): ReactNode {
  return (
    <dl className={clsx("grid grid-cols-[fit-content(35%)_minmax(0,1fr)] gap-x-4 gap-y-1", className)}>
      {fields.map(({ name, value }, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the key and the upload may use the same name
        <Fragment key={at}>
          <dt className="text-muted wrap-anywhere">{breakable(name)}</dt>
          <dd>
            <ExcerptText excerpt={value} values={values} fold={400} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
