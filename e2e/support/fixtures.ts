// Invented data in the shapes that real harnesses write.

const PLACES = ["harbour", "library", "bakery", "glasshouse", "ferry", "orchard"];

const conversation = (sample_id: string, speaker_a: string, speaker_b: string) => ({
  sample_id,
  conversation: {
    speaker_a,
    speaker_b,
    ...Object.fromEntries(
      PLACES.flatMap((place, index) => [
        [`session_${index + 1}_date_time`, `1:00 pm on ${index + 1} May, 2023`],
        [
          `session_${index + 1}`,
          [
            {
              speaker: speaker_a,
              dia_id: `D${index + 1}:1`,
              text: `On outing number ${index + 1} I sketched the ${place}.`,
            },
            { speaker: speaker_b, dia_id: `D${index + 1}:2`, text: "Show me next time." },
          ],
        ],
      ]),
    ),
  },
  qa: PLACES.map((place, index) => ({
    question: `What did ${speaker_a} sketch on outing number ${index + 1}?`,
    answer: `the ${place}`,
    evidence: [`D${index + 1}:1`],
    category: index < 4 ? 4 : 2,
  })),
});

/** LoCoMo's dataset file: two conversations of six questions. */
export const locomoDataset = [
  conversation("conv-1", "Speaker A", "Speaker B"),
  conversation("conv-2", "Speaker C", "Speaker D"),
];

/** A mem0-style evaluation file in which the questions at these positions of each conversation are answered wrongly. */
export const locomoResults = (wrong: number[]) =>
  Object.fromEntries(
    locomoDataset.map(({ qa }, number) => [
      String(number),
      qa.map(({ question, answer, category }, index) => ({
        question,
        answer,
        category: String(category),
        response: wrong.includes(index) ? "A <b>windmill</b>" : answer,
        llm_score: Number(!wrong.includes(index)),
      })),
    ]),
  );

/** An AMemGym folder of one user and two periods. The move to the coast never reaches memory. */
export function amemgymRun() {
  const files: Record<string, unknown> = {
    "user-1/agent_config.json": { type: "awi", name: "Invented notes", llm_config: { llm_model: "invented-model" } },
  };
  const states = ["inland_town", "coastal_village"];
  const memories = [
    [{ label: "home", value: "Lives in an inland town" }],
    [
      { label: "home", value: "Lives in an inland town" },
      { label: "hobby", value: "Has taken up rowing" },
    ],
  ];
  for (const [period, state] of states.entries()) {
    files[`user-1/agent_states/period_0${period}/in_context_memory.json`] = memories[period];
    files[`user-1/interactions/period_0${period}.json`] = [
      [
        { role: "user", content: `Home is now the ${state.replace("_", " ")}.` },
        { role: "assistant", content: "Noted." },
      ],
    ];
  }
  files["user-1/overall_results.json"] = states.map((state, period) => [
    {
      query: "Where should I walk this weekend?",
      answer: period,
      answer_state: [state],
      answer_choice: period ? "Along the cliffs" : "Through the fields",
      response: 1,
      response_state: [states[0]],
      response_choice: "Through the fields",
      json_error: false,
      scores: { accuracy: Number(period === 0) },
    },
  ]);
  files["user-1/diagnosis_results.json"] = states.map((state, period) => [
    {
      results: [
        {
          info_type: "home",
          answer_state: state,
          response_state: states[0],
          write_pos: period,
          read_pos: period,
          score: Number(period === 0),
        },
      ],
    },
  ]);
  return files;
}
