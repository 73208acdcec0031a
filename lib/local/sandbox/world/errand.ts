import { asks, fill, kinds, named, relations, valuesOf } from "../wording";
import { tools } from "../wording/errand.json";
import { pose, setTask } from "./question";
import type { Story } from "./story";

export const ERRAND_LENGTHS = [12, 20, 28];

/** A trip is planned turn by turn, and booked at the end with codes that only early tool results gave. */
export function runErrand(story: Story, length: number): void {
  const { dice } = story;
  const browse = (relation: "rate" | "fare"): void =>
    lookUp(story, relation, dice.draw(named(kinds, named(relations, relation).of)));
  const choose = (relation: string, from: string): void =>
    story.tell(relation, story.user, dice.draw(story.subjects(from)));
  const changeOfMind = dice.between(length / 2, length);

  for (let turn = 1; turn <= length; turn++) {
    story.begin();
    if (turn === 1) {
      story.speak([dice.draw(named(asks, "trip").wordings), named(asks, "trip").opening]);
      story.tell("room");
      story.tell("seat");
    } else if (turn <= 3) lookUp(story, turn === 2 ? "card" : "voucher", story.user);
    else if (turn === length - 3) choose("hotel", "rate");
    else if (turn === length - 1) choose("train", "fare");
    else browse(story.subjects("rate").length > story.subjects("fare").length ? "fare" : "rate");
    if (turn === 6 && dice.chance(0.3)) story.digress("room");
    if (turn === changeOfMind) story.tell(dice.chance(0.5) ? "room" : "seat");
  }
  for (const call of ["book-room", "book-train", "pay"]) {
    const { question, values: gold, facts } = pose(story, call);
    setTask(story, { track: "tool-use", ability: "errand", slices: { turns: `${length}` }, question, gold, facts });
  }
}

function lookUp(story: Story, relation: keyof typeof tools, subject: string): void {
  const { dice } = story;
  const { name, argument, requests, result, replies } = tools[relation];
  const { text: value } = story.establish(relation, subject, dice.draw(valuesOf(relation)));
  const slots = { subject, value, number: `${dice.between(45, 180)}` };
  const id = `call_${story.steps.length}`;
  story.speak([dice.draw(requests)]);
  story.add(
    { role: "assistant", tool_calls: [{ id, function: { name, arguments: JSON.stringify({ [argument]: subject }) } }] },
    { role: "tool", name, tool_call_id: id, content: fill(result, slots) },
    { role: "assistant", content: fill(dice.draw(replies), slots) },
  );
}
