import { expect, test } from "vitest";
import { z } from "zod";
import { Declared } from "@/lib/core/bundle";
import { formProblem } from "./form-problem";

const Form = Declared.extend({ dailyQuota: z.coerce.number().int().min(0).optional(), endpoint: z.url().optional() });

test.each([
  [{ organization: "x".repeat(201) }, "The organisation must have at most 200 characters."],
  [{ dailyQuota: "-1" }, "The daily quota must be at least 0."],
  [{ dailyQuota: "1.5" }, "The daily quota must be a whole number."],
  [{ endpoint: "localhost" }, "The endpoint must be a web address that starts with http:// or https://."],
  [{ baseline: "other" }, "The baseline is not one of the choices. Reload the page, and choose again."],
])("a form is told what is wrong in its own words: %#", (fields, message) => {
  expect(formProblem(Form.safeParse(fields).error.issues[0], fields)).toBe(message);
});
