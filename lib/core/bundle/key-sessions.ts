import type { KeyLine } from "./records";
import { messageText, type Step } from "./step";

/** The conversations that came with a key, by episode. */
export class Sessions {
  private readonly episodes = new Map<string, Step[]>();
  private readonly lengths = new Map<string, { steps: number[]; chars: number[] }>();

  /** Whether they hold no memory and no probes, as is usual. */
  areOnlyTalk = true;

  get size(): number {
    return this.lengths.size;
  }

  has(episode: string): boolean {
    return this.lengths.has(episode);
  }

  get(episode: string): readonly Step[] | undefined {
    return this.episodes.get(episode);
  }

  *values(): Generator<readonly Step[]> {
    for (const episode of this.lengths.keys()) yield this.get(episode) ?? [];
  }

  /** How many of an episode's sessions lie at or before a step, and how many characters are said in them. */
  historyAt(episode: string, step: number): { sessions: number; chars: number } {
    const { steps = [], chars = [] } = this.lengths.get(episode) ?? {};
    const history = { sessions: 0, chars: 0 };
    for (let at = 0; at < steps.length; at++) {
      if ((steps[at] ?? 0) > step) continue;
      history.sessions++;
      history.chars += chars[at] ?? 0;
    }
    return history;
  }

  add(session: Step, line?: KeyLine): void {
    const { episode, step, messages = [] } = session;
    const lengths = this.lengths.get(episode) ?? { steps: [], chars: [] };
    if (lengths.steps.push(step) === 1) this.lengths.set(episode, lengths);
    lengths.chars.push(messages.reduce((chars, message) => chars + messageText(message).length, 0));
    if (session.memory !== undefined || session.changes || session.probe) this.areOnlyTalk = false;
    this.keep(session, line);
  }

  protected keep(session: Step, _line?: KeyLine): void {
    this.episodes.get(session.episode)?.push(session) ?? this.episodes.set(session.episode, [session]);
  }
}
