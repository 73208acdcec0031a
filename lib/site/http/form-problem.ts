import type { z } from "zod";
import { DECLARED_FIELDS } from "@/lib/core/bundle";

function labelOf(name: string): string {
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return DECLARED_FIELDS.find((field) => field.name === name)?.label.toLowerCase() ?? words;
}

/** What is wrong with a form, in words for the person who filled it in. */
export function formProblem(issue: z.core.$ZodIssue, fields: Record<string, unknown>): string {
  const name = String(issue.path[0] ?? "form");
  const subject = `The ${labelOf(name)}`;
  if (fields[name] === undefined) return `${subject} is missing. Fill it in, and try again.`;
  if (issue.code === "too_big" || issue.code === "too_small") {
    const [bound, limit] = issue.code === "too_big" ? ["at most", issue.maximum] : ["at least", issue.minimum];
    const amount = `${bound} ${limit.toLocaleString("en")}`;
    return issue.origin === "string" ? `${subject} must have ${amount} characters.` : `${subject} must be ${amount}.`;
  }
  if (issue.code === "invalid_value") return `${subject} is not one of the choices. Reload the page, and choose again.`;
  if (issue.code === "invalid_type" && ["number", "int"].includes(issue.expected))
    return `${subject} must be a ${issue.expected === "int" ? "whole " : ""}number.`;
  if (issue.code === "invalid_format" && issue.format === "url")
    return `${subject} must be a web address that starts with http:// or https://.`;
  return `${subject} cannot be read (${issue.message}). Correct it, and try again.`;
}
