import { messageText, type Step } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { SESSION_LABEL } from "./clues";
import { MINUTE, sessionOfTurn, sessionText } from "./conversations";
import { NAMED } from "./names";
import type { Held } from "./spool";
import type { Time } from "./times";
import { WordIndex } from "./word-index";

/** `step` is undefined where nothing tells the session. `isListed` says that its file or heading is the session's. */
export type Dated = Held & { step?: number; source?: string[]; isListed?: boolean };

type Reading = (write: Held) => number | undefined;

const DAY = 24 * 60 * MINUTE;
/** Harnesses space a session's turns out, and some read its time in their own zone. */
const SLACK = 14 * 60 * MINUTE;
/** The share of a field's times that must be near sessions before a near miss is believed. */
const MOSTLY = 0.8;

function byTime(writes: Held[], sessions: readonly Step[]): { exact: Reading; near: Reading } {
  const starts = sessions.flatMap(({ step, time }) => (time ? { step, at: Date.parse(time) } : []));
  const minutes = groupBy(starts, ({ at }) => Math.floor(at / MINUTE));
  const days = groupBy(starts, ({ at }) => Math.floor(at / DAY));
  const sole = (found: typeof starts = []): number | undefined => (found.length === 1 ? found[0]?.step : undefined);
  const nearTo = ({ at, hasClock }: Time): number | undefined => {
    const day = Math.floor(at / DAY);
    if (!hasClock) return sole(days.get(day));
    return sole(
      [day - 1, day, day + 1].flatMap((n) => days.get(n) ?? []).filter((start) => Math.abs(start.at - at) <= SLACK),
    );
  };
  const values = groupBy(
    writes.flatMap(({ clues }) => Object.entries(clues.times)),
    ([name]) => name,
  );
  const trusted = [...values]
    .map(([name, times]) => ({
      name,
      share: times.filter(([, time]) => nearTo(time) !== undefined).length / times.length,
    }))
    .filter(({ share }) => share >= MOSTLY)
    .sort((a, b) => b.share - a.share);
  return {
    exact({ op, clues }) {
      const steps = Object.values(clues.times).flatMap(({ at, hasClock }) =>
        hasClock ? (sole(minutes.get(Math.floor(at / MINUTE))) ?? []) : [],
      );
      // A change may repeat the time at which its entry was made.
      return steps.length ? (op === "add" ? Math.min : Math.max)(...steps) : undefined;
    },
    near: ({ clues }) => trusted.flatMap(({ name }) => (clues.times[name] ? (nearTo(clues.times[name]) ?? []) : []))[0],
  };
}

const SAMPLED = 40;
const ENOUGH_TO_JUDGE = 8;

/**
 * The field that counts sessions, and whether from 0 or 1. The entries' words decide where there are enough: they can
 * show that a field of any name is the session, and that one named `session_id` is not.
 */
function numbering(writes: Held[], sessions: readonly Step[]): { name: string; read: Reading } | undefined {
  const names = [...new Set(writes.flatMap(({ clues }) => Object.keys(clues.numbers)))];
  if (names.length === 0) return undefined;
  const steps = new Set(sessions.map(({ step }) => step));
  const words = new WordIndex(sessions.map((session): [number, string] => [session.step, sessionText(session)]));
  const every = Math.ceil(writes.length / SAMPLED);
  const sample = writes
    .filter((_, at) => at % every === 0)
    .map((write) => ({ write, worded: words.best(write.text, 1.2) }));
  const candidates = names.flatMap((name) => {
    const fromZero = steps.size > 0 && !steps.has(0) && writes.some(({ clues }) => clues.numbers[name] === 0);
    return (fromZero ? [1] : steps.size ? [0, 1] : [0]).map((offset) => {
      const read: Reading = ({ clues: { numbers } }) => {
        const step = (numbers[name] ?? Number.NaN) + offset;
        return steps.has(step) || (steps.size === 0 && step >= 0) ? step : undefined;
      };
      const judged = sample.filter(({ write, worded }) => worded !== undefined && read(write) !== undefined);
      const agreed = judged.filter(({ write, worded }) => read(write) === worded);
      const canJudge = judged.length >= ENOUGH_TO_JUDGE && steps.size > 2;
      const share = canJudge ? agreed.length / judged.length : 0;
      // A file for each session may hold all that came before, so its words say little about its number.
      const isNamed =
        NAMED.session(name) && (canJudge && name !== SESSION_LABEL ? share >= 0.3 : offset === 0 || fromZero);
      const isShown = share >= 0.6 && new Set(agreed.map(({ worded }) => worded)).size > 2;
      return { name, read, share, fits: isNamed || isShown };
    });
  });
  return candidates.filter(({ fits }) => fits).sort((a, b) => b.share - a.share)[0];
}

/** The turns that an entry repeats word for word, if those are most of it. */
function quotedTurns(text: string, session: Step | undefined): string[] {
  const quoted = (session?.messages ?? []).flatMap((message) => {
    const [said = ""] = messageText(message).trim().split("\n", 1);
    return message.id !== undefined && said && text.includes(said) ? { id: message.id, length: said.length } : [];
  });
  return quoted.reduce((sum, { length }) => sum + length, 0) >= text.length / 3 ? quoted.map(({ id }) => id) : [];
}

/**
 * In a log, an update or delete of no session was made by the time of the next write that has one, and takes that
 * session. Where the sessions start again, the harness was starting over, and it takes none.
 */
function dateByNeighbours(log: Dated[]): void {
  let last: number | undefined;
  const waiting: Dated[] = [];
  for (const write of log) {
    const { op, step } = write;
    if (step === undefined) {
      if (op !== "add") waiting.push(write);
      continue;
    }
    for (const change of waiting.splice(0)) if (last !== undefined && last <= step) change.step = step;
    last = step;
  }
}

/** Gives each write of one conversation its session: by its turns, or else its time, or else a session's number. */
export function tieSessions(writes: Held[], sessions: readonly Step[]): Dated[] {
  const turns = new Map(
    sessions.flatMap(({ step, messages = [] }) => messages.map(({ id = "" }): [string, number] => [id, step])),
  );
  const named = groupBy([...turns], ([id]) => sessionOfTurn(id));
  const byStep = new Map(sessions.map((session) => [session.step, session]));
  const dated = new Map<Held, Dated>();
  for (const ofFile of groupBy(writes, ({ file }) => file).values()) {
    const { exact, near } = byTime(ofFile, sessions);
    const numbered = numbering(ofFile, sessions);
    for (const write of ofFile) {
      const cited = write.clues.turns.flatMap((id) => turns.get(id) ?? named.get(id)?.[0]?.[1] ?? []);
      const number = numbered?.read(write);
      const isListed = numbered?.name === SESSION_LABEL && number !== undefined;
      // A change cites the turns of its entry, which may be older than the change.
      const byTurns = cited.length && write.op !== "delete" ? Math.max(...cited) : undefined;
      const stated = exact(write) ?? number;
      const step = isListed
        ? number
        : byTurns === undefined
          ? (stated ?? near(write))
          : Math.max(byTurns, stated ?? byTurns);
      const given = write.clues.turns.filter((id) => turns.has(id));
      const source = given.length || step === undefined ? given : quotedTurns(write.text, byStep.get(step));
      dated.set(write, { ...write, step, isListed, source: source.length ? source : undefined });
    }
    dateByNeighbours(ofFile.flatMap((write) => (write.isLogged && dated.get(write)) || []));
  }
  return writes.flatMap((write) => dated.get(write) ?? []);
}
