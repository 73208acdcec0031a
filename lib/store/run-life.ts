import type { Declared } from "@/lib/bundle";
import { catalog } from "./catalog";
import { toJson } from "./json";
import { requeue } from "./queue";

export async function publishRun(id: string): Promise<void> {
  await catalog().run.update({ where: { id }, data: { publishedAt: new Date(), withdrawnAt: null } });
}

/** Replaces what the owner declared, and scores the run again from its original. */
export async function redeclareRun(id: string, declared: Declared): Promise<void> {
  await catalog().$transaction(async (transaction) => {
    await transaction.run.update({ where: { id }, data: { declared: toJson(declared) } });
    await requeue({ id }, transaction);
  });
}
