import { expect, test } from "vitest";
import { readingLines } from ".";

test.each([
  ["(parent).(group)", "the name of the row's group"],
  ["(parent).(list)", "the name of the row's outermost group"],
  ["(parent).(name)", "the name that the row is listed under"],
  ["(parent).qa#", "the position in qa"],
  ["(parent).#", "the position in the file"],
  ["(parent).sample_id", "sample_id from outside the row"],
  ["out.final_answer", "out.final_answer"],
])("the field %s is shown as: %s", (field, text) => {
  const { roles, lists } = readingLines({
    files: ["run.json"],
    roles: [{ role: "episode", field, by: "name" }],
    unusedFields: [field],
    unusedFiles: [],
    fields: [field],
  });
  expect([...roles, ...lists]).toEqual([
    { label: "Episode", text },
    { label: "Fields not used", text },
  ]);
});
