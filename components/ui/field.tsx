import type { ComponentProps, ReactNode } from "react";

type Labelled = { label: string; hint?: ReactNode };

function Label({ label, hint, children }: Labelled & { children: ReactNode }): ReactNode {
  return (
    <div className="grid min-w-0 content-start gap-1">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label className="grid gap-1 font-medium">
        {label}
        {children}
      </label>
      {hint && <p className="text-muted text-xs">{hint}</p>}
    </div>
  );
}

export function TextField({ label, hint, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <Label label={label} hint={hint}>
      <input className="input" {...input} />
    </Label>
  );
}

export function LinesField({ label, hint, ...input }: Labelled & ComponentProps<"textarea">): ReactNode {
  return (
    <Label label={label} hint={hint}>
      <textarea rows={3} className="input h-auto py-1.5 font-mono" {...input} />
    </Label>
  );
}

export function FileField({ label, hint, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <Label label={label} hint={hint}>
      <input
        type="file"
        className="h-8 w-full min-w-0 font-normal text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-edge file:bg-surface file:px-3 file:font-medium file:text-ink"
        {...input}
      />
    </Label>
  );
}

export type Choice = { value: string; label: string };

export function SelectField({
  label,
  hint,
  choices,
  ...select
}: Labelled & { choices: readonly Choice[] } & ComponentProps<"select">): ReactNode {
  return (
    <Label label={label} hint={hint}>
      <select className="input" {...select}>
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </select>
    </Label>
  );
}

export function CheckField({ label, hint, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <div>
      <label className="flex items-center gap-2 font-medium">
        <input type="checkbox" value="true" className="size-4 shrink-0 accent-accent" {...input} />
        {label}
      </label>
      {hint && <p className="mt-0.5 ml-6 text-muted text-xs">{hint}</p>}
    </div>
  );
}
