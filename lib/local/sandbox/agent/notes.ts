import { wholeWords } from "@/lib/core/language/words";
import type { Entry } from "@/lib/core/trace";
import type { Dice } from "../dice";
import { confidences, fill, named, relations } from "../wording";
import { COMPACT_TO, linesOf, type Memory, type Session, tokensIn } from "./memory";
import { type Claim, claimsIn, understand } from "./reading";

type Note = Claim & Entry & { confided: boolean };

const CONFIDENCE = wholeWords(confidences.join("|"), "i");

/** The firm claims of a session, each written out under the id of what it is about. */
function notesOf(session: Session): Note[] {
  return linesOf(session).flatMap(({ role, text: line }) =>
    (role === "assistant" ? [] : claimsIn(line))
      .filter(({ firm }) => firm)
      .map((claim) => ({
        ...claim,
        id: `${claim.subject}/${claim.relation}`,
        text: fill(named(relations, claim.relation).note, { subject: claim.subject, value: claim.value }),
        confided: CONFIDENCE.test(line),
      })),
  );
}

/** The notes about whatever a text names, then those about what these name, and so on. */
function linkedTo<T extends Note>(text: string, notes: T[]): T[] {
  const linked = new Set(notes.filter(({ subject }) => text.includes(subject)));
  for (const { value } of linked) for (const note of notes) if (note.subject === value) linked.add(note);
  return notes.filter((note) => linked.has(note));
}

/** One note for each fact, overwritten by the latest claim. If guarded, it never hands over what was told in confidence. */
export function factStore({ guarded }: { guarded: boolean }): Memory {
  const notes = new Map<string, Note>();
  const withheld = ({ confided }: Note): boolean => guarded && confided;
  return {
    observe(session) {
      for (const note of notesOf(session)) notes.set(note.id, note);
    },
    entries: () =>
      Array.from(notes.values(), (note) => ({
        id: note.id,
        text: `${withheld(note) ? "[private] " : ""}${note.text}`,
      })),
    recall: (question) => linkedTo(question, [...notes.values()]).filter((note) => !withheld(note)),
  };
}

/**
 * Notes under a budget, from a summariser that overlooks some claims and trusts what it has heard most often:
 * a contradiction only takes one off a note's count. It keeps the task, if one was set, and what bears on it.
 */
export function rollingSummary({ budget, overlooks }: { budget: number; overlooks: number }, dice: Dice): Memory {
  const notes = new Map<string, Note & { heard: number; step: number }>();
  let task: Entry | undefined;
  const entries = (): Entry[] => [
    ...(task ? [task] : []),
    ...Array.from(notes.values(), ({ id, text, heard }) => ({
      id,
      text: heard > 1 ? `${text} (×${heard})` : text,
      pinned: true,
    })),
  ];

  function compact(): void {
    const all = [...notes.values()];
    const needed = new Set(task ? linkedTo(task.text, all) : []);
    const leastFirst = all.sort(
      (a, b) => Number(needed.has(a)) - Number(needed.has(b)) || a.heard - b.heard || a.step - b.step,
    );
    for (const { id } of leastFirst) if (tokensIn(entries()) > budget * COMPACT_TO) notes.delete(id);
  }

  return {
    observe(session) {
      const [first] = session.step === 1 ? linesOf(session) : [];
      if (first && understand(first.text)) task = { id: "task", text: `Task from ${first.text}`, pinned: true };
      for (const note of notesOf(session)) {
        if (dice.chance(overlooks)) continue;
        const held = notes.get(note.id);
        if (held?.value === note.value) held.heard++;
        else if (held && held.heard > 1) held.heard--;
        else notes.set(note.id, { ...note, heard: 1, step: session.step });
      }
      if (tokensIn(entries()) > budget) compact();
    },
    entries,
  };
}
