import { Dice } from "../dice";
import { kinds, named } from "../wording";
import { ARCHIVE_LENGTHS, inventPuzzle, readArchive } from "./archive";
import { ERRAND_LENGTHS, runErrand } from "./errand";
import { liveLife } from "./life";
import { Story } from "./story";

export type { Story };

const HOPS = [2, 3, 4];

/** All the episodes of one persona, counted from 0: a life, an errand, and one archive question at each length. */
export function storiesOf(seed: number, persona: number): Story[] {
  // Personas take names, lengths and numbers of hops in turn, so that each comes equally often.
  const inTurn = <T>(items: T[]): T => items[persona % items.length] as T;
  const user = inTurn(named(kinds, "user"));
  const id = `${user.toLowerCase()}-${persona + 1}`;
  const written = (episode: string, write: (story: Story) => void): Story => {
    const story = new Story(episode, user, new Dice(seed, episode));
    write(story);
    return story;
  };
  const puzzle = inventPuzzle(new Dice(seed, id, "puzzle"), inTurn(HOPS));
  return [
    written(id, liveLife),
    written(`${id}-errand`, (story) => runErrand(story, inTurn(ERRAND_LENGTHS))),
    ...ARCHIVE_LENGTHS.map((pages) =>
      written(`${id}-archive-${pages}`, (story) => readArchive(story, puzzle, pages, `${id}-archive`)),
    ),
  ];
}
