import { LRUCache } from "lru-cache";
import type { Role } from "@/lib/core/bundle";

/** Every row of a file repeats the same few names. */
const plainNames = new LRUCache<string, string>({
  max: 5000,
  memoMethod: (name) => name.toLowerCase().replace(/[^\p{L}\p{N}*]/gu, ""),
});

/** Names are compared without letter case, spaces or punctuation: "Task ID" and `taskId` are `taskid`. */
export const plainName = (name: string): string => plainNames.get(name) ?? plainNames.memo(name);

export const nameWords = (path: string): string[] => path.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
/** A word of a file's name that says what kind of file it is, and not which run's. */
export const GENERIC_WORD =
  /^(jsonl?|[ct]sv|summary|stats|metric|score|report|config|meta(data)?|result|row|answer|pred(iction)?|hypothese|judged|eval(uation)?|benchmark|locomo|longmemeval|run|final|overall|by|per|question|type|category)s?$/;

const names = (text: string): string[] => text.split(/\s+/).map(plainName);

/** The names that give a field its role, the likeliest first. A star is the name of one of a row's several models. */
export const NAMES: Record<Role, string[]> = {
  task: names("task_id task question_id qid query_id instance_id sample_id item_id example_id problem_id id"),
  question: names("question question_text query prompt input"),
  answer: names(`hypothesis generated_answer prediction predicted_answer system_answer model_answer predicted pred
    *_prediction`),
  gold: names(`gold golden_answer expected_answer expected_answers gold_answer gold_answers ground_truth
    ground_truth_answer correct_answer original_answer reference reference_answer standard_answer expected true_answer
    gt_answer gt target`),
  verdict: names(`autoeval_label llm_score grade llm_judgments judge_correct judge_label judge_score verdict judgment
    judgement is_correct correct passed judge`),
  reward: names("reward success"),
  retrieved: names(`retrieved speaker_1_memories speaker_2_memories speaker_1_graph_memories speaker_2_graph_memories
    speaker_a_memory speaker_b_memory retrieved_memories retrieved_context search_context search_results ranked_items
    memories context`),
  retrievedIds: names("retrieved_ids *_prediction_context"),
  system: names("system system_name method memory_system approach strategy agent model model_name"),
  error: names("error error_message"),
  track: names("track"),
  trial: names("trial epoch attempt"),
  ability: names("ability"),
  episode: names("episode episode_id conversation_id"),
  step: names("step"),
  cluster: names("cluster"),
  grader: names("grader"),
  inputTokens: names("input_tokens prompt_tokens"),
  outputTokens: names("output_tokens completion_tokens"),
  costUsd: names("cost_usd"),
  seconds: names("seconds response_time"),
  milliseconds: names("duration_ms response_duration_ms"),
};

export const USAGE: Role[] = ["inputTokens", "outputTokens", "costUsd", "seconds", "milliseconds"];

/** Beside one of the answer's own names, these are the reply that it was taken from. */
export const REPLIES = names(
  "response ai_response model_response system_response output model_output completion reply",
);

/** What harnesses call a conversation. Where rows are placed by their question, these are no ids of tasks. */
export const CONVERSATIONS = names("sample_id conversation_id conv_id conv_idx conversation_idx (group)");

/** Names that only suggest a role. The field's values must bear it out. */
export const HINTS = {
  answer: /(answer|response|prediction|output|reply)$|^(pred|hyp)|^generat(ed|ion)(text)?$|^completion$/,
  trial: /^(trial|repeat|repetition)(index|idx|id|no|num|number)?$/,
  gold: /gold|truth|expected|reference|ideal|^gt|^answers$/,
  /** Tried on a name in snake case, so that `degraded` and `incorrect` are none. */
  verdict: /(^|_|is|llm)(judg|correct|verdict|grade)|^(llm|eval)\w*(score|label|result|eval|acc)/,
  maybeVerdict: /^(score|label|result|accuracy|acc|eval|evaluation)$/,
  retrieved:
    /retriev|memories|contexts?(ids|texts?|str)?$|searchresult|passages|chunks|^(selected|ranked|recalled|top).*ids$/,
  /** Text about an answer or its making, which is neither an answer nor what was retrieved. */
  aside:
    /reason|explan|judg|eval|prompt|query|question|evidence|support|intent|time|date|type|categ|error|note|rational|comment|analysis|adversarial|model$|(^|[^a])id$/,
  /** A score by some rule, and so no judge's verdict. */
  rule: /^em$|exact|f1|bleu|rouge|bert|meteor|recall|precision|hit|ndcg|mrr|simil|substring|contain|confid|success/,
};

export const ASKS = new Set(names("question question_text query question_id qid query_id"));
export const OUTCOMES = new Set([...NAMES.answer, ...REPLIES, "answer"]);
export const KNOWN = new Set([...Object.values(NAMES).flat(), ...OUTCOMES]);

/** Fields of a file's header, by their names or the ends of their paths. */
export const ABOUT = {
  benchmark: ["benchmark", "dataset", "eval_type"],
  system: ["system", "system_name", "memory_system", "memory_provider", "project_name"],
  reasoner: `answer_model answerer_model answer_llm generation_model reader_snapshot reader_model metadata.model
    config.model llm_model`.split(/\s+/),
  judge: ["judge_snapshot", "judge_model", "judge_llm", "eval_model", "judge.model", "autoeval_label.model"],
  track: ["track", "split"],
  mode: ["mode", "eval_mode"],
};

/** A header also holds totals, times and paths, so only fields that are named like a setting are parameters. */
export const SETTING =
  /^(?:(?:random_)?seed|temperature|top_?[kp]|(?:\w+_)?budget(?:_tokens)?|max_(?:\w+_)?tokens|(?:chunk|window|memory)_(?:size|overlap)|embed(?:ding|der)(?:_model)?|rerank(?:er)?(?:_model)?|checkpoint)$/i;

/** What a file of results calls the store that it keeps apart from its rows. */
export const MEMORY =
  /^(final|stored|extracted|all|user|agent)?(memory|memories|facts)(store|bank|dump|snapshot|entries)?$|^store$/;

/** A stated mean of the verdicts, a stated number of right answers, and the number of rows that either covers. */
export const TOTALS = {
  /** A total under such a name could be of some other score. It is confirmed if it can be, and never blamed. */
  vague: /^(?!.*(llm|judge)).*score$|^overall$/,
  mean: /^overall$|^(overall|total|final|mean|avg|average)*(llm|judge|qa|answer)*(accuracy|acc|passrate|micro|score)(percentage|percent|pct|rate)?$/,
  count: /^(total|num|n)?(correct|passed)(count|answers)?$/,
  n: /^(n|count|total|categorycounts|(total|num|n)(questions|qa|queries|count|evaluated)|questioncount)$/,
  /** The words of a path that lead to a total without changing what it is a total of. */
  neutral:
    /^(metadata|meta|summary|overall|metrics|results?|stat(istic)?s|aggregated?|averaged|eval(uation)?|scores?|accurac(y|ies)|by|per|categor(y|ies)|question|types?|cutoff|totals?|final|breakdown|llm|judge)+$/,
  row: /^(grand |sub)?(totals?|sum|mean|average|avg|overall|gesamt(ergebnis)?|summe|mittelwert|moyenne)\s*:?$/i,
};
