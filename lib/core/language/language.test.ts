import fc from "fast-check";
import { expect, test } from "vitest";
import { amountsIn, sameAmount } from "./amounts";
import { datesIn, dayIn } from "./dates";
import { keyOf } from "./keys";
import { itemsOf } from "./lists";
import { commonnessOf, implies, isShortFor, relationOf } from "./related";

const iso = (day: number) => new Date(day * 86_400_000).toISOString().slice(0, 10);
const periodsIn = (text: string, today = "") =>
  datesIn(text, () => dayIn(today)).map(({ days }) => days && `${iso(days.from)} ${iso(days.to).slice(5)}`);

test.each([
  ["on the 3rd of March, 2021", "2021-03-03 03-03"],
  ["11Febuary, 2021", "2021-02-11 02-11"],
  ["the weekend before 17 March 2021", "2021-03-13 03-14"],
  ["the weekend before 14 March 2021", "2021-03-06 03-07"],
  ["three weekends before 17 March 2021", "2021-02-27 02-28"],
  ["last Thursday before 2021-03-17", "2021-03-11 03-11"],
  ["the Monday after March 17, 2021", "2021-03-22 03-22"],
  ["next month (as of 17 March 2021)", "2021-04-01 04-30"],
  ["four years before 2021", "2017-01-01 12-31"],
  ["13 or 14 March 2021", "2021-03-13 03-14"],
  ["between 27 February and 2 March 2021", "2021-02-27 03-02"],
  ["2021 March 17", "2021-03-17 03-17"],
  ["2021-Mar-07", "2021-03-07 03-07"],
  ["2021, March 17th", "2021-03-17 03-17"],
  ["mid-April 2021", "2021-04-11 04-20"],
  ["the second week of April 2021", "2021-04-08 04-14"],
  ["the spring of 2021", "2021-03-01 05-31"],
])("%s is one period", (text, period) => expect(periodsIn(text)).toEqual([period]));

test("a year is not joined to a date that has its own", () => {
  expect(periodsIn("2020, March 17, 2021")).toEqual(["2020-01-01 12-31", "2021-03-17 03-17"]);
  expect(periodsIn("in 2020, March 2021")).toEqual(["2020-01-01 12-31", "2021-03-01 03-31"]);
});

test("a relative date is counted from the given day, and is unknown without one", () => {
  const text = "Yesterday, ten days ago, and last autumn";
  expect(periodsIn(text, "17 March 2021")).toEqual(["2021-03-16 03-16", "2021-03-07 03-07", "2020-09-01 11-30"]);
  expect(periodsIn(text)).toEqual([null, null, null]);
});

test("dates, amounts and items lie in order inside their text", () => {
  const words = "3 21st May 2021 last week before of mid- to and , ( ) two days ago $ 1,250 spring İ".split(" ");
  const texts = fc.array(fc.constantFrom(...words), { maxLength: 14 }).map((some) => some.join(" "));
  fc.assert(
    fc.property(texts, (text) => {
      for (const spans of [datesIn(text), amountsIn(text), itemsOf(text)]) {
        const edges = [0, ...spans.flatMap(({ start, end }) => [start, end]), text.length];
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      }
      for (const { days } of datesIn(text)) if (days) expect(days.from).toBeLessThanOrEqual(days.to);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ["two hundred and five", "205", true],
  ["twice", "2", true],
  ["$1.5 million", "1,500,000 dollars", true],
  ["a year and a half", "18 months", true],
  ["2 hours and 30 minutes", "150 minutes", true],
  ["13 weeks", "three months", true],
  ["3 weeks", "three months", false],
  ["4 to 5 days", "4 days", false],
  ["€40", "$40", false],
])("%s and %s are the same amount: %s", (said, wanted, same) =>
  expect(sameAmount(amountsIn(said)[0], amountsIn(wanted)[0])).toBe(same),
);

test("ordinals and times of day are no amounts", () => expect(amountsIn("her 21st try, at 10:45")).toEqual([]));

test("a list is not parted inside a title, a bracket, a number or a date", () => {
  const text = '"Salt and Ash", 1,200 tiles (red, blue), and the fair of May 3, 2021; rye & figs';
  expect(itemsOf(text).map(({ start, end }) => text.slice(start, end))).toEqual([
    '"Salt and Ash"',
    "1,200 tiles (red, blue)",
    "the fair of May 3, 2021",
    "rye",
    "figs",
  ]);
});

test("irregular forms share their word's key", () =>
  expect(["swept", "geese", "kids", "bought"].map(keyOf)).toEqual(["sweep", "goose", "children", "buy"].map(keyOf)));

test.each([
  ["couch", "sofa", "synonym"],
  ["puppy", "dog", "kind"],
  ["dog", "puppy", "broader"],
  ["sad", "happy", "opposite"],
  ["cat", "dog", null],
  ["red", "blue", null],
])("%s stands to %s as %s", (said, wanted, relation) => {
  expect(relationOf(keyOf(said), keyOf(wanted))).toBe(relation);
  expect(implies(keyOf(said), keyOf(wanted))).toBe(relation === "synonym" || relation === "kind");
});

test("a name has short forms", () => {
  expect(isShortFor("NYC", ["New", "York"])).toBe(true);
  expect(isShortFor("usa", ["United", "States"])).toBe(true);
  expect(isShortFor("NYC", ["New", "Delhi"])).toBe(false);
});

test("common words are told from rare ones and from names", () =>
  expect(["make", "violin", "Okonkwo"].map((word) => commonnessOf(keyOf(word)))).toEqual([9, 2, null]));
