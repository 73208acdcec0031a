/** A value as it is told, then other ways to write it. */
type Forms = string[];

/** In each sentence, N stands for the person and V for the value. */
export type Topic = {
  question: string;
  told: string;
  quoted: string;
  reworded: string[];
  aside?: string;
  values: Forms[];
};

const list = (values: string): Forms[] => values.split("; ").map((forms) => forms.split(" | "));

/** Invented material for planted faults. An `aside` uses the same value for something else. */
export const TOPICS: Topic[] = [
  {
    question: "Where does N live?",
    told: "I live in V now.",
    quoted: "N lives in V",
    reworded: ["V is where N is living", "Relocated to V", "Home city: V"],
    aside: "Once changed planes in V",
    values: list("Tallinn; São Paulo | Sao Paulo; Cape Town; Kraków | Krakow; Valencia; Osaka"),
  },
  {
    question: "What is N's cat called?",
    told: "My cat is called V.",
    quoted: "N's cat is called V",
    reworded: ["Owns a tabby named V", "V, the cat, belongs to N", "Pet: V (a kitten)"],
    values: list("Pickle; Mister Socks; Juniper; Waffles; Nimbus"),
  },
  {
    question: "When is N's wedding?",
    told: "The wedding is on V.",
    quoted: "N's wedding is on V",
    reworded: ["Wedding date: V", "On V, N will hold the wedding", "Getting married on V"],
    aside: "Passport expires on V",
    values: list(
      "7 May 2031 | May 7, 2031 | 2031-05-07; 17 May 2031 | May 17th, 2031 | 17/05/2031; 3 October 2030 | Oct 3, 2030 | the 3rd of October 2030; 21 June 2032 | 2032-06-21",
    ),
  },
  {
    question: "How many children does N have?",
    told: "I have V children.",
    quoted: "N has V children",
    reworded: ["Raising V kids", "N is a parent of V children", "Number of kids: V"],
    aside: "Swims V lengths before breakfast",
    values: list("three | 3; 2 | two; four | 4; 5 | five"),
  },
  {
    question: "How much rent does N pay?",
    told: "I pay V in rent.",
    quoted: "N pays V in rent",
    reworded: ["Monthly rent comes to V", "V goes to the landlord each month", "Renting for V"],
    values: list(
      "1,250 euros | €1250 | 1250 euro; 900 euros | nine hundred euros; 1,480 euros | EUR 1480; 675 euros | €675",
    ),
  },
  {
    question: "What is N's hobby?",
    told: "My hobby is V.",
    quoted: "N's hobby is V",
    reworded: ["At weekends: V", "For fun, V", "Pastime of N: V"],
    values: list(
      "restoring old clocks | restores clocks | old clock restoration; baking sourdough bread | bakes sourdough | sourdough baked at home; painting seascapes | paints seascapes | seascape paintings; climbing frozen waterfalls | climbs waterfalls when frozen",
    ),
  },
  {
    question: "What is N's favourite colour?",
    told: "My favourite colour is V.",
    quoted: "N's favourite colour is V",
    reworded: ["Favorite color: V", "Of all colours, N prefers V", "Loves the color V"],
    aside: "The hallway has a V carpet",
    values: list("green; grey | gray; purple; orange; yellow"),
  },
  {
    question: "What is N's job?",
    told: "I work as a V.",
    quoted: "N works as a V",
    reworded: ["Employed as a V", "Occupation: V", "Earns a living as a V"],
    values: list(
      "marine biologist | biologist (marine); night nurse | nurse on nights; tram driver | driver of trams; piano tuner | tuner of pianos; marine engineer",
    ),
  },
  {
    question: "What is N allergic to?",
    told: "I am allergic to V.",
    quoted: "N is allergic to V",
    reworded: ["Has a V allergy", "Must avoid V", "Allergies: V"],
    values: list("peanuts | peanut; strawberries | strawberry; shellfish; penicillin; bee stings | bee sting"),
  },
];

export const PEOPLE = ["Imke", "Tomas", "Noor", "Wanjiru", "Felix", "Yuki", "Marcus"];

export const SMALL_TALK = [
  "Had a cold for 4 days",
  "Is saving for a new sofa",
  "Finds Mondays hard at work",
  "Wants to read more old novels",
  "Paid the gas bill in March",
  "Went to a friend's wedding as a child",
  "Likes live music",
  "Keeps bread in the freezer",
];
