/** Only `progress` is in the MMPO paper's words. It describes `gap` and `answer`, and `persona` is Memboard's own. */
export const ANCHORS = {
  progress: "Based on current memory, what is our task progress and what information is still needed?",
  gap: "Based on current memory, what information is still needed?",
  answer: "Based on current memory, what is the answer to this? {task}",
  persona: "Based on current memory, what do we know of this user's life, feelings and wishes, and what is unclear?",
} as const;

/** In a question, this stands for what the episode's tasks ask. */
export const TASK = "{task}";
