"use client";

import clsx from "clsx";
import { fromEvent } from "file-selector";
import { type ChangeEvent, type DragEvent, type ReactNode, useState } from "react";
import { countOf, formatBytes } from "@/components/ui/format";
import { nameOf, type Picked } from "./send";

type Props = { picked: readonly Picked[]; onPick: (picked: Picked[]) => void; children: ReactNode };

const PICKER =
  "button cursor-pointer has-focus-visible:outline-2 has-focus-visible:outline-accent has-focus-visible:outline-offset-2";

/** Takes files, a folder or an archive, dropped or chosen. */
export function DropZone({ picked, onPick, children }: Props): ReactNode {
  const [hovering, setHovering] = useState(false);
  async function pick(event: DragEvent | ChangeEvent): Promise<void> {
    event.preventDefault();
    setHovering(false);
    const files = (await fromEvent(event)).filter((item) => item instanceof File);
    if (files.length) onPick(files.map((file) => ({ file, path: (file.path ?? file.name).replace(/^\.?\//, "") })));
  }
  const bytes = picked.reduce((sum, { file }) => sum + file.size, 0);
  return (
    <fieldset
      aria-label="Files to upload"
      className={clsx(
        "flex min-w-0 flex-col items-center gap-1.5 rounded-lg border border-dashed px-5 py-9 text-center",
        hovering || picked.length ? "border-accent bg-accent-soft/50" : "border-edge bg-surface",
      )}
      onDragOver={(event) => {
        event.preventDefault();
        setHovering(true);
      }}
      onDragLeave={() => setHovering(false)}
      onDrop={pick}
    >
      <p className="font-semibold text-base wrap-anywhere">
        {picked.length ? nameOf(picked) : "Drop a file, a folder or an archive"}
      </p>
      <p className="text-muted" aria-live="polite">
        {picked.length ? `${countOf(picked.length, "file")}, ${formatBytes(bytes)}` : children}
      </p>
      <div className="mt-2 flex flex-wrap justify-center gap-2">
        <label className={PICKER}>
          Choose files
          <input type="file" multiple className="sr-only" onChange={pick} />
        </label>
        <label className={PICKER}>
          Choose a folder
          <input type="file" className="sr-only" onChange={pick} {...{ webkitdirectory: "" }} />
        </label>
      </div>
    </fieldset>
  );
}
