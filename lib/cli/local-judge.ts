import { InputError, parseAt } from "@/lib/core/bundle";
import { countOf, formatCount } from "@/lib/core/format-count";
import { type AskProgress, askAll, sizeOf } from "@/lib/local/models/ask-all";
import { ChatModel } from "@/lib/local/models/chat-model";
import { ModelError } from "@/lib/local/models/model-error";
import { ModelSettings } from "@/lib/local/models/model-settings";
import { describeTokens, type Question } from "@/lib/local/models/question";
import { ReplyFile } from "@/lib/local/models/reply-file";
import type { FindReplies } from "@/lib/local/models/reply-store";
import { IN_ARGUMENTS, maskPassword } from "./flags";
import { printable } from "./output";
import { Progress } from "./progress";

export type JudgeFlags = {
  judgeEndpoint?: string;
  judgeModel?: string;
  judgeReplies?: string;
  judgeTimeout?: string;
  judgeConcurrency?: string;
  secondOpinion?: boolean;
  dryRun?: boolean;
};

const WORDING = {
  verdicts: { purpose: "", doing: "Judging", left: "Ungraded", unreadable: "the judge's reply was unreadable" },
  opinions: {
    purpose: ", for second opinions on facts in doubt",
    doing: "Second opinions",
    left: "Left in doubt",
    unreadable: "the reply was unreadable or misquoted its entry",
  },
};

function settingsOf({ judgeEndpoint, judgeModel, judgeTimeout, judgeConcurrency }: JudgeFlags): ModelSettings {
  if (judgeEndpoint === undefined || judgeModel === undefined)
    throw new InputError(
      IN_ARGUMENTS,
      "the judge is not fully named.",
      "Give both --judge-endpoint and --judge-model.",
    );
  const endpoint = maskPassword(judgeEndpoint);
  const given = { endpoint, model: judgeModel, timeout: judgeTimeout, concurrency: judgeConcurrency };
  return parseAt(ModelSettings, given, IN_ARGUMENTS);
}

function openReplies(file = ":memory:"): ReplyFile {
  try {
    return new ReplyFile(file);
  } catch {
    throw new InputError(
      { file },
      "replies cannot be kept here.",
      "Name a new file in a folder that you may write to.",
    );
  }
}

/** The judge that a command's flags name, with its replies. It says on stderr what it will ask, and how that went. */
export class LocalJudge {
  readonly name: string;
  readonly isDryRun: boolean;
  private readonly model: ChatModel;
  private readonly store: ReplyFile;
  /** The kinds of question that it has already answered readably. */
  private readonly proven = new Set<string>();

  constructor(flags: JudgeFlags) {
    this.model = new ChatModel(settingsOf(flags));
    this.name = this.model.settings.model;
    this.isDryRun = flags.dryRun ?? false;
    this.store = openReplies(flags.judgeReplies);
    process.once("exit", () => this.store.close());
  }

  readonly find: FindReplies = async (keys) => new Map(keys.map((key) => [key, this.store.get(key)]));

  async ask(kind: keyof typeof WORDING, questions: () => Iterable<Question>): Promise<void> {
    const { model, store } = this;
    const words = WORDING[kind];
    const { calls, tokens } = await sizeOf(questions(), this.name, store);
    console.error(printable(`${countOf(calls, "call")} to make to ${this.name}${words.purpose}.`));
    if (calls === 0) return;
    console.error(`That is ${describeTokens(tokens)}.`);
    if (this.isDryRun) return;
    const line = new Progress();
    const onProgress = ({ readable, unreadable, failed }: AskProgress): void =>
      line.show(`${words.doing}: ${formatCount(readable + unreadable + failed)} of ${formatCount(calls)}`);
    const outcome = await askAll(questions(), { model, store, onProgress, proven: this.proven.has(kind) })
      .finally(() => line.clear())
      .catch((cause: unknown) => {
        if (!(cause instanceof ModelError)) throw cause;
        const remedy =
          "Check the address, the model and OPENAI_API_KEY. With --judge-replies, the same command resumes.";
        throw new InputError({ file: model.settings.endpoint }, printable(cause.message), remedy, { cause });
      });
    const { readable, unreadable, failed, lastFailure } = outcome;
    if (readable) this.proven.add(kind);
    if (unreadable) console.error(`${words.left}, as ${words.unreadable}: ${formatCount(unreadable)}.`);
    if (failed)
      console.error(
        printable(`${words.left}, as no reply came: ${formatCount(failed)}. The last time, ${lastFailure}`),
      );
  }
}
