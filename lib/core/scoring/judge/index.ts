export { dimensionsOf, type JudgePrompt, judgePromptOf, OWN_VERSION } from "./prompts";
export { type Judgement, type ReplyForm, readJudgement } from "./reply";
export { type Judged, type JudgeRequest, judgeRequest } from "./request";
