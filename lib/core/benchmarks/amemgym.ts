import type { Definition } from "./definition";

export const amemgym: Definition = {
  id: "amemgym",
  name: "AMemGym",
  description: "A simulated user's life changes period by period, and the same questions are asked after each.",
  url: "https://arxiv.org/abs/2603.01966",
  tracks: [
    {
      id: "base",
      name: "Base",
      description: "Choose the advice that fits the user's present state.",
      grader: "identical",
      metrics: ["accuracy"],
      family: "updating",
      note: "The gold comes with each run. Accuracy is pooled over all users, periods and questions, and is not the paper's normalised memory score.",
    },
  ],
  metrics: [
    {
      id: "accuracy",
      name: "Accuracy",
      description: "The share of questions whose chosen option stands for the user's true state.",
    },
  ],
  slices: [{ id: "period", name: "Period" }],
};
