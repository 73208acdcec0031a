"use client";

import { useRouter } from "next/navigation";
import { type FormEvent, type ReactNode, useState } from "react";
import { CheckField, type Choice, FileField, SelectField } from "@/components/ui/field";
import { withQuery } from "@/components/ui/paths";
import { TransferStatus } from "@/components/upload/transfer-status";
import { useTransfer } from "@/components/upload/use-transfer";

const SECRECY = [
  { value: "", label: "As before (a first key is public)" },
  { value: "true", label: "Hidden: only admins" },
  { value: "false", label: "Public: everyone" },
];

/** A dataset can run to gigabytes, so it streams through the API and not through a server action. */
export function KeyUpload({ benchmarks, chosen }: { benchmarks: readonly Choice[]; chosen?: string }): ReactNode {
  const router = useRouter();
  const transfer = useTransfer();
  const [done, setDone] = useState("");

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const fields = event.currentTarget;
    const form = new FormData(fields);
    const file = form.get("file");
    if (!(file instanceof File)) return;
    setDone("");
    const path = `/api/v1/keys/${encodeURIComponent(String(form.get("benchmark")))}`;
    const reply = await transfer.start([{ path: file.name, file }], (filename) =>
      withQuery(path, { filename, hidden: String(form.get("hidden")), dropErrata: form.has("dropErrata") }),
    );
    if (!reply) return;
    setDone(String(reply.message));
    // A choice to make one key public must not carry over to the next.
    fields.reset();
    router.refresh();
  }

  return (
    <form aria-label="Add a key" onSubmit={submit} className="card grid gap-4 p-5">
      <SelectField
        label="Benchmark"
        name="benchmark"
        required
        defaultValue={chosen}
        choices={[{ value: "", label: "Choose one" }, ...benchmarks]}
      />
      <FileField
        label="Key file"
        name="file"
        required
        hint="The benchmark's own dataset file, or JSON Lines of {task, track, gold}."
      />
      <SelectField
        label="Who sees its answers"
        name="hidden"
        choices={SECRECY}
        hint="A hidden key also closes the tasks of the runs that it grades. Making it public opens them."
      />
      <CheckField label="Drop the errata" name="dropErrata" hint="Tasks that earlier errata excluded count again." />
      <TransferStatus transfer={transfer} />
      <button type="submit" className="button button-primary justify-self-start" disabled={transfer.sent !== null}>
        Add key
      </button>
      <p role="status" className="text-good empty:hidden">
        {done}
      </p>
    </form>
  );
}
