import type { ReactNode } from "react";
import { TextField } from "@/components/ui/field";
import { FilterForm } from "@/components/ui/filter-form";

export function SearchForm({ label, q }: { label: string; q: string | undefined }): ReactNode {
  return (
    <FilterForm key={q} label={label}>
      <TextField label={label} name="q" type="search" defaultValue={q} />
    </FilterForm>
  );
}
