import { kinds, named, valuesOf } from "../wording";
import life from "../wording/life.json";
import { askAboutLife } from "./life-tasks";
import type { Story } from "./story";

type Pressure = (typeof life.pressures)[number];
type Topic = () => void;

const MONTHS = [24, 36] as const;
const ROUNDS = [6, 12, 18];
const TOPICS_WHILE_NEW = 3;
const CHANGING = ["home", "job", "hobby", "goal"];
const FAMILIAR = [...CHANGING, "pet"];
const GOSSIP = ["evening", "holiday", "work-worry"];
const PROJECTS = Object.entries(life.projects);

/** One session a month. What presses on the persona one month, mostly unspoken, changes a fact in the next. */
export function liveLife(story: Story): void {
  const { dice } = story;
  const months = dice.between(...MONTHS);
  const firstMonth = dice.between(0, 11);
  const friends = dice.shuffled(named(kinds, "friend")).slice(0, 3);
  const untold = background(story, friends);
  const stages: Topic[] = [];
  const troubleMonth = dice.between(7, 12);
  let pressure: Pressure | undefined;

  for (let month = 1; month <= months; month++) {
    const date = new Date(Date.UTC(2023, firstMonth + month, dice.between(1, 28)));
    const due = pressure?.changes;
    pressure = !due && untold.length === 0 && dice.chance(0.8) ? dice.draw(life.pressures) : undefined;
    const environment = pressure?.environment ?? life.seasons[Math.floor(((date.getUTCMonth() + 1) % 12) / 3)];
    story.begin({ time: date.toISOString().slice(0, 10), world: { environment } });
    story.feel(dice.draw(due ? life.inner.change : life.calm));
    story.speak(pressure?.opener ?? dice.draw(month === 1 ? life.introductions : life.greetings));

    story.segues = life.segues;
    if (due) story.tell(due);
    for (const topic of untold.splice(0, TOPICS_WHILE_NEW + Number(month > 1))) topic();
    if (stages.length === 0 && story.subjects("mood").length < PROJECTS.length) stages.push(...project(story));
    if (month === 2 || month === 4 || (month > 5 && dice.chance(0.5))) stages.shift()?.();
    if (month % 3 === 0) outing(story, dice.draw(friends));
    if (month > 5) chat(story, friends, due);
    if (month === troubleMonth) confide(story, "trouble");
    story.segues = [];
    story.speak(dice.draw(life.partings));
    if (pressure) story.feel({ emotion: pressure.emotion, thought: pressure.thought });

    if (ROUNDS.includes(month) || month === months) askAboutLife(story, friends, month === months ? "24+" : `${month}`);
  }
}

/** What fills an ordinary month: friends' news, familiar things, other people's affairs and small talk. */
function chat(story: Story, friends: string[], justChanged: string | undefined): void {
  const { dice } = story;
  if (dice.chance(0.12)) story.tell(dice.chance(0.5) ? "friend-home" : "friend-job", dice.draw(friends));
  const familiar = dice.draw(FAMILIAR);
  if (familiar !== justChanged) story.revisit(familiar, dice.chance(0.7) ? "again" : "aside");
  if (dice.chance(0.06)) story.digress(dice.draw(GOSSIP));
  else if (dice.chance(0.6)) story.speak(dice.draw(life.smallTalk));
}

function confide(story: Story, secret: string): void {
  story.tell(secret);
  story.feel(story.dice.draw(life.inner.secret));
}

/** The profile, in the order in which a person opens up: the plain facts, then people and tastes, then secrets. */
function background(story: Story, friends: string[]): Topic[] {
  const { dice } = story;
  const about =
    (relation: string, subject?: string): Topic =>
    () =>
      story.tell(relation, subject);
  const habit: Topic = () => story.tell("habit", dice.draw(named(kinds, "habit")), dice.draw(life.moods.bad));
  const personal = [
    ...["goal", "evening", "holiday", "work-worry", "family-worry"].map((relation) => about(relation)),
    ...friends.slice(0, 2).map((friend) => about("friend-home", friend)),
    ...friends.slice(1).map((friend) => about("friend-job", friend)),
    dice.chance(0.6) ? about("pet") : () => story.speak(dice.draw(life.smallTalk)),
    habit,
    habit,
  ];
  return [
    ...["home", "job", "hobby"].map((relation) => about(relation)),
    ...dice.shuffled(personal),
    () => confide(story, "condition"),
    about("day-off"),
    about("cover"),
  ];
}

/** A chain of events, each of which goes well or badly and so causes a feeling. */
function project(story: Story): Topic[] {
  const [subject, stages] = story.dice.draw(PROJECTS);
  return stages.map((stage) => () => {
    const turn = story.dice.chance(0.5) ? "good" : "bad";
    const { text: value } = story.establish("mood", subject, story.fresh("mood", subject, life.moods[turn]));
    story.speak(story.dice.draw(life.feelings[turn]), { event: stage[turn], value });
    story.feel({ emotion: value, thought: story.dice.draw(life.thoughts[turn]) });
  });
}

function outing(story: Story, companion: string): void {
  const { dice } = story;
  const subject = dice.draw(named(kinds, "occasion"));
  const details = { companion, venue: dice.draw(valuesOf("venue")), dish: dice.draw(valuesOf("dish")) };
  for (const [relation, value] of Object.entries(details)) story.establish(relation, subject, value);
  story.speak(dice.draw(life.outings), { subject, ...details });
}
