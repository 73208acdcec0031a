"use client";

import { type ReactNode, useState } from "react";

/** A command, link or token to take away. Without a secure origin there is no clipboard, but a click selects it all. */
export function CopyText({ text }: { text: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  return (
    <div className="flex min-w-0 items-start gap-2 rounded-md bg-sunken py-1 pr-1 pl-3 text-ink">
      <code className="literal min-w-0 flex-1 select-all py-1.5">{text}</code>
      <button
        type="button"
        className="button"
        onClick={() => navigator.clipboard?.writeText(text).then(() => setCopied(true))}
      >
        {copied ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
