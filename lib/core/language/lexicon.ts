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

/** Spellings, signs and synonyms so exact that they are one word. Each stands for the first word of its group. */
export const SAME_WORDS = groups(`buy purchase purchased purchases, teach teacher, child kid kids, woman women,
  mother mom mum, father dad, grandmother grandma granny, grandfather grandpa, favourite favorite,
  colour color, grey gray, theatre theater, centre center, neighbour neighbor, flat apartment, film movie movies,
  photo photograph photographs picture pictures, bicycle bike bikes, doctor physician, lawyer attorney, holiday vacation,
  allergy allergic, pregnant pregnancy, marry marriage, grateful thankful, afraid scared, live reside resides,
  name named called, like likes love loves enjoy enjoys, colleague coworker, boss manager, television tv, euro eur €, dollar usd $,
  pound gbp £, percent %, kilometre kilometer km, kilogram kilo kg`);

/** A sentence that starts with one of these is about somebody else than the person whose memory it is. */
export const RELATIONS = words(`aunt boss boyfriend brother colleague cousin daughter father flatmate friend girlfriend
  grandfather grandmother husband landlord mother neighbour nephew niece partner roommate sister son uncle wife`);

/** Chinese and Japanese put no spaces between words, so each of their characters counts as one. */
export const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]";

export const NEGATION = /\b(?:no|not|never|neither|nor|without|cannot)\b|n['’]t\b/i;
