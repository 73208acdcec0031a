/** Fitted to model-labelled answers by logistic regression. docs/match.md says on which, and how well they hold. */
export const WEIGHTS = {
  /** How much a word of the gold matters, as the logarithm of a factor. */
  word: { commonness: -0.04, asked: -1.89, plain: -0.64, figure: 0.6, repeated: -1.3, aside: -2.01 },
  /** How much of a word is given by another that stands to it in this way. */
  credit: { synonym: 0.64, kind: 0.42, near: 0.38, cognate: 0.74, broader: 0.1, misspelt: 0.9 },
  /** What each measure of an answer adds to the log-odds that it is right. */
  odds: {
    base: -2.49,
    share: 3.04,
    weakest: 5.17,
    weakestIfLoose: 3.46,
    loose: 2.09,
    gapIfShort: -0.76,
    thingLacking: -1.11,
    answerLength: -0.17,
  },
};
