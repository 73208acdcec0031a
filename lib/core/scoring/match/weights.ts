/** Fitted to model-labelled answers by logistic regression. docs/match.md says on which, and how well they hold. */
export const WEIGHTS = {
  /** How much a word of the gold matters, as the logarithm of a factor. */
  word: { commonness: -0.08, asked: -2.11, plain: -0.78, figure: 0.44, modifier: -0.2, adverb: -0.29, aside: -2.03 },
  /** How much of a word is given by another that stands to it in this way. */
  credit: { synonym: 0.66, kind: 0.57, near: 0.54, broader: 0.1, misspelt: 0.9 },
  /** What each measure of an answer adds to the log-odds that it is right. */
  odds: {
    base: -2.72,
    share: 3.28,
    weakest: 5.11,
    weakestIfLoose: 3.4,
    loose: 2.43,
    gapIfShort: -0.74,
    answerLength: -0.44,
  },
};
