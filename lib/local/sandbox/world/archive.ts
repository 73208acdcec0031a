import type { Dice } from "../dice";
import { asks, fill, kinds, named, relations, valuesOf } from "../wording";
import { filler, heading } from "../wording/archive.json";
import { pose, setTask } from "./question";
import type { Story } from "./story";

export const ARCHIVE_LENGTHS = [4, 8, 16];
const CHAIN = ["captain", "birthplace", "river", "bridge"];
const LINKS_PER_PAGE = 2;

type Link = { relation: string; subject: string; value: string };
type Puzzle = { hops: number; ship: string; chain: Link[]; others: Link[] };

/** Ships, captains, towns, rivers and bridges, each linked to one of the next kind, and one chain through them. */
export function inventPuzzle(dice: Dice, hops: number): Puzzle {
  const links = CHAIN.flatMap((relation) =>
    named(kinds, named(relations, relation).of).map((subject) => ({
      relation,
      subject,
      value: dice.draw(valuesOf(relation)),
    })),
  );
  const ship = dice.draw(named(kinds, "ship"));
  const chain: Link[] = [];
  while (chain.length < hops) chain.push(...links.filter(({ subject }) => subject === (chain.at(-1)?.value ?? ship)));
  return { hops, ship, chain, others: links.filter((link) => !chain.includes(link)) };
}

/** The question comes first, and then pages that hold the chain's links in any order, among others like them. */
export function readArchive(story: Story, { hops, ship, chain, others }: Puzzle, pages: number, cluster: string): void {
  const { dice } = story;
  const ask = `${hops}-hops`;
  const links = dice.shuffled([...chain, ...dice.shuffled(others).slice(0, pages * LINKS_PER_PAGE - hops)]);
  story.begin();
  story.speak([fill(dice.draw(named(asks, ask).wordings), { subject: ship })]);
  for (let page = 1; page <= pages; page++) {
    story.begin();
    const lines = links.splice(0, LINKS_PER_PAGE).flatMap(({ relation, subject, value }) => {
      story.establish(relation, subject, value);
      return dice.draw(named(relations, relation).tell).map((line) => fill(line, { subject, value }));
    });
    lines.push(dice.draw(filler));
    if (dice.chance(0.3)) lines.push(...falseLead(story, dice.draw(dice.chance(0.25) ? chain : others)));
    const content = [fill(heading, { page: `${page}`, pages: `${pages}` }), ...dice.shuffled(lines)].join("\n");
    story.add({ role: "user", name: "archive", content });
  }
  const { question, facts } = pose(story, ask, ship);
  const slices = { length: `${pages}`, hops: `${hops}` };
  setTask(story, { track: "multi-hop", ability: "chain", cluster, slices, question, gold: facts.at(-1)?.text, facts });
}

function falseLead({ dice }: Story, { relation, subject, value }: Link): string[] {
  const other = dice.draw(valuesOf(relation).filter((wrong) => wrong !== value));
  return dice.draw(named(relations, relation).hearsay).map((line) => fill(line, { subject, other }));
}
