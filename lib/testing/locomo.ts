import { join } from "node:path";
import { folderWith } from "./files";

const turn = (speaker: string, dia_id: string, text: string, more = {}) => ({ speaker, dia_id, text, ...more });
export const dataset = [
  {
    sample_id: "conv-01",
    conversation: {
      speaker_a: "Ines",
      speaker_b: "Otto",
      session_10: [turn("Ines", "D10:1", "I took up the drums.", { blip_caption: "a drum kit" })],
      session_10_date_time: "12:09 am on 3 March, 2021",
      session_2: [turn("Ines", "D2:1", "I play the oboe."), turn("Otto", "D2:2", "I moved to Ghent in 2019.")],
      session_2_date_time: "1:56 pm on 8 January, 2021",
      session_11_date_time: "2:00 pm on 9 March, 2021",
    },
    qa: [
      { question: "What does Ines play?", answer: "oboe, drums", evidence: ["D2:1", "D10:1"], category: 1 },
      { question: "When did Otto move? ", answer: 2019, evidence: ["D2:2"], category: 2 },
      { question: "Where does Otto live?", answer: "Ghent", evidence: ["D2:2"], category: 4 },
      { question: "Where does Otto live?", adversarial_answer: "Oslo", evidence: ["D2:2"], category: 5 },
    ],
  },
  {
    sample_id: "conv-02",
    conversation: { speaker_a: "Uma", speaker_b: "Vik", session_1: [turn("Uma", "D1:1", "I love sailing.")] },
    qa: [
      { question: "Would Uma like a cruise?", answer: "Yes; she sails", evidence: ["D1:1"], category: 3 },
      { question: "Would Uma like a cruise?", answer: "Yes; she sails", evidence: ["D1:1"], category: 3 },
    ],
  },
];
export const key = () => join(folderWith({ "locomo10.json": dataset }), "locomo10.json");

// F1 by the rule: 1/2, 2/3, 0, 1 and 1. The judge accepts all but the third.
export const F1 = (1 / 2 + 2 / 3 + 2) / 5;
export const answered = [
  { question: "What does Ines play?", gold: "oboe, drums", said: "oboe", category: 1, right: true, f1: 0.5 },
  { question: "When did Otto move?", gold: 2019, said: "In 2019", category: 2, right: true, f1: 0.667 },
  { question: "Where does Otto live?", gold: "Ghent", said: "Bruges", category: 4, right: false, f1: 0 },
  { question: "Would Uma like a cruise?", gold: "Yes; she sails", said: "Yes", category: 3, right: true, f1: 1 },
  { question: "Would Uma like a cruise?", gold: "Yes; she sails", said: "yes.", category: 3, right: true, f1: 1 },
];
type Answered = (typeof answered)[number];
export const rows = (fields: (row: Answered) => object) =>
  answered.map((row) => ({ question: row.question, category: row.category, ...fields(row) }));
