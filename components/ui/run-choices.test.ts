import { expect, test } from "vitest";
import { formatDate } from "./format";
import { runChoices } from "./run-choices";

test("runs of one name are told apart by what differs, and others keep their name", () => {
  const [early, late] = [new Date("2031-03-01"), new Date("2031-04-02")];
  const choices = runChoices([
    { id: "aaaaaa1", label: "Notes", owner: "lab", createdAt: early },
    { id: "bbbbbb2", label: "Notes", owner: "lab", createdAt: early },
    { id: "cccccc3", label: "Notes", owner: "lab", createdAt: late },
    { id: "dddddd4", label: "Notes", owner: "ci", createdAt: late },
    { id: "eeeeee5", label: "Graph", owner: "ci", createdAt: late },
  ]);
  expect(choices.map(({ label }) => label)).toEqual([
    `Notes · by lab · ${formatDate(early)} · aaaaaa`,
    `Notes · by lab · ${formatDate(early)} · bbbbbb`,
    `Notes · by lab · ${formatDate(late)}`,
    "Notes · by ci",
    "Graph",
  ]);
});
