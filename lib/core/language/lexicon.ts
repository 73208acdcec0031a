const words = (list: string): string[] => list.trim().split(/\s+/);
const groups = (list: string): string[][] => list.split(",").map(words);

/** Words that carry no fact. */
export const FUNCTION_WORDS = new Set(
  words(`a about after again all also am an and another any are as at be because been before being both but by can
  could d did didn do does doesn doing don during each for from had hasn has have haven having he her here hers herself him
  himself his how i if in into is isn it its itself just ll m many me might much must my myself no nor not now of off on once onto
  or other our ours out over own re s shall she should so some such t than that the their theirs them themselves then
  there these they this those through to too until up upon us user ve very was wasn we were what when where whether which while
  who whom whose why will with would yes you your yours`),
);

/** Words that say little on their own, however rare they are in one episode. */
export const PLAIN_WORDS =
  words(`ago always back big call come current currently day end even ever favourite feel find get
  give go good great happen help keep kind know last later life like likely little live long look lot make mention more most move
  name need new next often old one part people place play put really recent recently say see since small start still take
  tell thing think time try type use usually want way week well work year`);

/** Forms that no stemmer undoes, spellings, and near-exact synonyms. Each stands for the first word of its group. */
export const SAME_WORDS = groups(`become became, begin began begun, break broke broken, bring brought, build built,
  buy bought purchase purchased purchases, catch caught, choose chose chosen, come came, draw drew drawn, drink drank,
  drive drove driven, eat ate eaten, fall fell fallen, feel felt, fight fought, find found, fly flew flown,
  forget forgot forgotten, get got gotten, give gave given, go went gone goes, grow grew grown, hear heard, hide hid hidden,
  hold held, keep kept, know knew known, learn learnt, lose lost, make made, meet met, pay paid, ride rode ridden, run ran,
  say said, see saw seen, sell sold, send sent, sing sang sung, sleep slept, speak spoke spoken, spend spent,
  steal stole stolen, swim swam, take took taken, teach taught teacher, tell told, think thought, throw threw, wear wore worn,
  win won, write wrote written, child children kid kids, man men, woman women, foot feet, tooth teeth, mouse mice,
  wife wives, mother mom mum, father dad, grandmother grandma granny, grandfather grandpa, favourite favorite,
  colour color, grey gray, theatre theater, centre center, neighbour neighbor, flat apartment, film movie movies,
  photo photograph photographs picture pictures, bicycle bike bikes, doctor physician, lawyer attorney, holiday vacation,
  allergy allergic, pregnant pregnancy, marry marriage, grateful thankful, afraid scared, live reside resides,
  name named called, like likes love loves enjoy enjoys, colleague coworker, boss manager, television tv, euro eur €, dollar usd $,
  pound gbp £, percent %, kilometre kilometer km, kilogram kilo kg`);

/** A sentence that starts with one of these is about somebody else than the person whose memory it is. */
export const RELATIONS = words(`aunt boss boyfriend brother colleague cousin daughter father flatmate friend girlfriend
  grandfather grandmother husband landlord mother neighbour nephew niece partner roommate sister son uncle wife`);

export const NUMBER_WORDS = new Map<string, number>([
  ...words(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen`).map((word, value): [string, number] => [word, value]),
  ...words("twenty thirty forty fifty sixty seventy eighty ninety").map((word, at): [string, number] => [
    word,
    20 + at * 10,
  ]),
  ...words("first second third fourth fifth sixth seventh eighth ninth tenth").map((word, at): [string, number] => [
    word,
    at + 1,
  ]),
  ["twice", 2],
  ["dozen", 12],
  ["hundred", 100],
  ["thousand", 1000],
  ["million", 1e6],
]);
