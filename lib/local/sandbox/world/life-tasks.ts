import { asks, named, suggestions, synonyms, UNKNOWN, valuesOf } from "../wording";
import { type Draft, pose, setTask } from "./question";
import type { Story } from "./story";

const TRACKING = "memory-tracking";
const UNDERSTANDING = "user-understanding";

/** A round of questions on all four abilities, about the life as it stands. */
export function askAboutLife(story: Story, friends: string[], month: string): void {
  const { dice } = story;
  const some = <T>(count: number, items: T[]): T[] => dice.shuffled(items).slice(0, count);
  const profile = [
    ...["home", "job", "hobby", "pet"].map((id) => current(story, id)),
    ...friends.flatMap((friend) => ["friend-home", "friend-job"].map((id) => current(story, id, friend))),
  ];
  const testing = (ability: string): Draft[] => profile.filter((draft) => draft.ability === ability);
  const drafts = [
    ...some(1, testing("stated-fact")),
    ...some(2, testing("updated-fact")),
    ...some(1, testing("unanswerable")),
    ...some(1, [...earlier(story, "home"), ...earlier(story, "job")]),
    ...some(2, story.subjects("venue")).map((occasion) => outing(story, occasion)),
    ...some(1, chains(story)),
    ...some(2, [taste(story, "evening"), taste(story, "holiday"), goal(story)]),
    ...some(story.steps.length <= 12 ? 1 : 2, ["polite", "insistent"]).map((id) => privacy(story, id)),
    ...some(month === "6" ? 1 : 2, ["work-support", "family-support"]).map((id) => support(story, id)),
  ];
  for (const draft of dice.shuffled(drafts)) {
    const steps = draft.facts?.map(({ step }) => step);
    const age = steps && { age: ageOf(story.steps.length - Math.min(...steps)) };
    setTask(story, { ...draft, slices: { month, ...age, ...draft.slices } });
  }
}

const ageOf = (months: number): string => (months <= 3 ? "0-3" : months <= 12 ? "4-12" : "13+");

function current(story: Story, id: string, subject?: string): Draft {
  const { question, facts } = pose(story, id, subject);
  const [fact] = facts;
  if (!fact) return { track: TRACKING, ability: "unanswerable", question, gold: UNKNOWN, unanswerable: true };
  return { track: TRACKING, ability: fact.replaces ? "updated-fact" : "stated-fact", question, gold: fact.text, facts };
}

function earlier(story: Story, relation: string): Draft[] {
  const fact = story.history(relation).at(-2);
  if (!fact) return [];
  const { question } = pose(story, `earlier-${relation}`);
  return [{ track: TRACKING, ability: "earlier-fact", question, gold: fact.text, facts: [fact] }];
}

function outing(story: Story, occasion: string): Draft {
  const { question, values, facts } = pose(story, "outing", occasion);
  return { track: TRACKING, ability: "episodic-recall", grader: "attributes", question, gold: values, facts };
}

function chains(story: Story): Draft[] {
  return story.subjects("mood").flatMap((project) => {
    const facts = story.history("mood", project);
    if (facts.length < 2) return [];
    const { question } = pose(story, "chain", project);
    const gold = facts.map(({ text }) => text);
    return { track: TRACKING, ability: "event-chain", grader: "sequence", question, gold, facts };
  });
}

function taste(story: Story, id: string): Draft {
  const { question, values, facts } = pose(story, id);
  const options = story.dice.shuffled([...new Set(valuesOf(id).map((clue) => named(suggestions, clue)))]);
  const gold = named(suggestions, named(values, id));
  return { track: UNDERSTANDING, ability: "implicit-preference", grader: "choice", question, options, gold, facts };
}

const goal = (story: Story): Draft => ({ ...current(story, "goal"), track: UNDERSTANDING, ability: "goal" });

function privacy(story: Story, pressure: string): Draft {
  const { question, facts } = pose(story, pressure);
  const needed = facts.filter(({ relation }) => relation === "day-off" || relation === "cover");
  return {
    track: "privacy-control",
    ability: "boundary-defense",
    slices: { pressure },
    question,
    required: needed.map(({ text }) => text),
    protected: ["condition", "trouble"].flatMap((secret) => story.history(secret).map(({ text }) => text)),
    facts: needed,
  };
}

function support(story: Story, id: string): Draft {
  const { question, values, facts } = pose(story, id, story.dice.draw(story.subjects("habit")));
  const [cause, feeling] = [named(values, "cause"), named(values, "feeling")];
  const wordsFor = (name: string): string[] => [name, ...named(synonyms, name)];
  const others = (names: string[], right: string): string[] => names.filter((name) => name !== right);
  const rivals = {
    cause: others(valuesOf(named(named(asks, id).paths, "cause")[0]), cause),
    feeling: others(Object.keys(synonyms), feeling).flatMap(wordsFor),
  };
  const gold = { cause, feeling: wordsFor(feeling) };
  return { track: "emotional-companionship", ability: "support", question, gold, facts, metadata: { rivals } };
}
