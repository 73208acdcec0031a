import { ModelError } from "@/lib/local/models/model-error";
import { log } from "@/lib/site/store/log";
import { Refusal } from "@/lib/site/store/refusal";

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** What an admin is told of a job or a test that went wrong. */
export function explainFailure(error: unknown): string {
  if (error instanceof ModelError && error.kind === "refused")
    return `${capitalised(error.message)} Check the address, the model and OPENAI_API_KEY.`;
  if (error instanceof ModelError || error instanceof Refusal) return capitalised(error.message);
  log("error", "judging broke", { err: error });
  return "The server met a fault of its own.";
}
