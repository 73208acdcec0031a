import type { ReactNode } from "react";
import { CheckField, type Choice, LinesField, SelectField, TextField } from "@/components/ui/field";
import { DECLARED_FIELDS, type Declared, type DeclaredField, declaredText, NAME_CHARS } from "@/lib/core/bundle";

type BenchmarkChoice = Choice & { tracks: string[] };

const FROM_FILES = { value: "", label: "As the files say" };

type Props = {
  benchmarks?: readonly BenchmarkChoice[];
  declared?: Declared;
  /** What the run goes by now. A field that is not declared shows it, so that it does not look unset. */
  current?: Partial<Record<keyof Declared, string | null>>;
};

function Input({ field, benchmarks = [], declared = {}, current = {} }: Props & { field: DeclaredField }): ReactNode {
  const { name, label, hint } = field;
  if (field.kind === "switch") {
    return (
      <>
        {/* A box that is not ticked sends nothing, so it has a blank twin that clears it. */}
        <input type="hidden" name={name} />
        <CheckField label={label} name={name} hint={hint} defaultChecked={Boolean(declared[name])} />
      </>
    );
  }
  const input = { name, label, hint, defaultValue: declaredText(declared[name]) };
  if (field.kind === "pairs") return <LinesField {...input} hint={`${hint} One NAME=VALUE on each line.`} />;
  if (field.kind === "choice") {
    const choices = Object.entries(field.choices).map(([value, text]) => ({ value, label: text }));
    return <SelectField {...input} choices={[FROM_FILES, ...choices]} />;
  }
  if (name === "benchmark") return <SelectField {...input} choices={[FROM_FILES, ...benchmarks]} />;
  const placeholder = declared[name] ? undefined : (current[name] ?? undefined);
  if (name !== "track") return <TextField {...input} maxLength={NAME_CHARS} placeholder={placeholder} />;
  return (
    <>
      <TextField {...input} maxLength={NAME_CHARS} list="tracks" />
      <datalist id="tracks">
        {Array.from(new Set(benchmarks.flatMap(({ tracks }) => tracks)), (track) => (
          <option key={track} value={track} />
        ))}
      </datalist>
    </>
  );
}

/** The declared fields that have this place in the forms. */
export function DeclaredInputs({ form, ...props }: Props & { form: DeclaredField["form"] }): ReactNode {
  return DECLARED_FIELDS.filter((field) => field.form === form).map((field) => (
    <Input key={field.name} field={field} {...props} />
  ));
}

/** What a submitter may say about a run, when uploading it or later. */
export function DeclaredFields(props: Props): ReactNode {
  return (
    <div className="col-span-full grid gap-4 sm:grid-cols-2">
      <DeclaredInputs form="main" {...props} />
      <details open={props.declared !== undefined} className="col-span-full">
        <summary className="w-fit font-medium text-muted hover:text-ink">
          Benchmark, track, judge, baseline and more
        </summary>
        <div className="mt-4 grid gap-4 sm:grid-cols-2">
          <DeclaredInputs form="more" {...props} />
        </div>
      </details>
    </div>
  );
}
