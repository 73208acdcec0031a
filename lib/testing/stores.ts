import { join } from "node:path";
import { folderWith } from "./files";
import { memoryAfterEach } from "./memory-after";
import { score } from "./score";

const TIMES = ["4:00 pm on 10 March, 2031", "9:00 am on 7 April, 2031", "1:15 pm on 2 May, 2031"];

function conversation(id: string, speakers: string[], said: string[], qa: string[][], times: string[]) {
  const sessions = said.flatMap((text, at) => [
    [`session_${at + 1}_date_time`, times[at]],
    [
      `session_${at + 1}`,
      [
        { speaker: speakers[0], dia_id: `D${at + 1}:1`, text: "How have you been?" },
        { speaker: speakers[1], dia_id: `D${at + 1}:2`, text },
      ],
    ],
  ]);
  return {
    sample_id: id,
    conversation: { speaker_a: speakers[0], speaker_b: speakers[1], ...Object.fromEntries(sessions) },
    qa: qa.map(([question, answer], at) => ({ question, answer, category: 4, evidence: [`D${at + 1}:2`] })),
  };
}

/** Two invented conversations in LoCoMo's shape. Each session tells one fact, which one question asks for. */
export const twoLives = [
  conversation(
    "conv-01",
    ["Ilse", "Bruno"],
    ["I bought a kayak in Ghent.", "I play the oboe now.", "I adopted a tortoise called Pebble."],
    [
      ["Where did Bruno buy his kayak?", "Ghent"],
      ["What instrument does Bruno play?", "oboe"],
      ["What is Bruno's tortoise called?", "Pebble"],
    ],
    TIMES,
  ),
  conversation(
    "conv-02",
    ["Uma", "Viktor"],
    ["I moved to Tallinn.", "I work as a glassblower."],
    [
      ["Where did Viktor move?", "Tallinn"],
      ["What does Viktor work as?", "glassblower"],
    ],
    TIMES.map((time) => time.replace("2031", "2032")),
  ),
];

export const KAYAK = "Bruno bought a kayak in Ghent.";
export const OBOE = "Bruno plays the oboe.";
export const TORTOISE = "Bruno adopted a tortoise called Pebble.";
export const TALLINN = "Viktor moved to Tallinn.";

/** A wrong answer to every question, with any more fields by the question's position. */
export const wrongAnswers = (more: object[] = []) =>
  twoLives
    .flatMap(({ qa }) => qa)
    .map(({ question, answer }, at) => ({ question, answer, category: 4, response: "Zanzibar", ...more[at] }));

export const twoLivesKey = () => join(folderWith({ "locomo10.json": twoLives }), "locomo10.json");

/** Scores wrong answers with these files beside them. `memory` gives an episode's entries after each of its steps. */
export async function scoreBeside(files: Record<string, unknown>, options = {}) {
  const run = await score(folderWith({ "results.json": wrongAnswers(), ...files }), { key: twoLivesKey(), ...options });
  return {
    ...run,
    memory: (episode = "conv-01") => memoryAfterEach(run.episodes.find(({ id }) => id === episode)),
    causes: run.tasks
      .filter(({ status }) => status === "failed")
      .map(({ diagnosis }) => [diagnosis.cause, diagnosis.step]),
    finding: (code: string) => run.report.findings.find((finding) => finding.code === code),
  };
}
