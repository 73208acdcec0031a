export { dimensionsOf, judgePromptOf, OWN_VERSION } from "./prompts";
export { type Judgement, type ReplyForm, readJudgement } from "./reply";
export { type JudgeRequest, judgeRequest } from "./request";
