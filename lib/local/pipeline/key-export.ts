import type { Key, Message } from "@/lib/core/bundle";

/** Each line ends with its line break. The lines are made as they are read, and can be read once. */
export type ExportedFile = { name: string; lines: Iterable<string> };

const README = `# Sessions and questions

\`sessions.jsonl\` has one session a line: \`episode\`, \`step\`, \`messages\` and, if known, \`time\`.
\`questions.jsonl\` has one question a line: \`task\`, \`question\` and, where they apply, \`track\`, \`episode\`, \`step\`
and \`options\`. Neither holds an answer.

1. Start each episode with an empty memory, and give your system its sessions in order.
2. Ask each question right after its \`step\`, or after the episode's last session if it has none.
3. Write \`{"task": ..., "answer": ...}\` for each to \`results.jsonl\`, with the question's \`track\` if it has one.
4. Beside it, write \`manifest.json\`: \`{"format": "memboard/1", "benchmark": ..., "system": ...}\`.
5. Upload that folder, or run \`memboard score FOLDER --key KEY\`.

Memboard's one-file recorders for Python and TypeScript write these files, and the memory snapshots that explain failures.
`;

/** What a system under test may see of a key. Fields are let through by name, so a new one stays out. */
export function exportKey(key: Key): ExportedFile[] {
  return [
    { name: "README.md", lines: README.split(/(?<=\n)/) },
    { name: "sessions.jsonl", lines: jsonLines(sessionsOf(key)) },
    { name: "questions.jsonl", lines: jsonLines(questionsOf(key)) },
  ];
}

export function* jsonLines(rows: Iterable<object>): Generator<string> {
  for (const row of rows) yield `${JSON.stringify(row)}\n`;
}

function* sessionsOf(key: Key): Generator<object> {
  for (const sessions of key.sessions.values()) {
    for (const { episode, step, time, messages } of sessions.toSorted((a, b) => a.step - b.step))
      yield { episode, step, time, messages: messages?.map(unlabelled) };
  }
}

/** A turn's id lets a system say what it retrieved, but some datasets name the turns that hold evidence "answer_…". */
const unlabelled = (message: Message): Message =>
  /answer/i.test(message.id ?? "") ? { ...message, id: undefined } : message;

/** Abilities and slices stay out, as "unanswerable" is an answer. So do tracks, where one holds only such questions. */
function* questionsOf(key: Key): Generator<object> {
  const tracksTell = [...key.tracks.keys()].some((id) =>
    key.tasks.every((task) => task.track !== id || task.unanswerable),
  );
  for (const { task, track, episode, step, question, options, excluded } of key.tasks) {
    if (excluded !== undefined) continue;
    const needed = key.find(task).length > 1;
    yield { task, track: tracksTell && !needed ? undefined : track, episode, step, question, options };
  }
}
