/** Fitted to model-labelled answers by logistic regression. docs/match.md says on which, and how well they hold. */
export const WEIGHTS = {
  /** How much a word of the gold matters, as the logarithm of a factor. */
  word: { commonness: -0.1, asked: -2.5, plain: -0.7, name: 0.3, figure: 0.3, modifier: -0.3, adverb: -0.7, aside: -2 },
  /** How much of a word is given by another that stands to it in this way. */
  credit: { synonym: 0.8, kind: 0.8, near: 0.6, broader: 0.1, misspelt: 0.9 },
  /** What each measure of an answer adds to the log-odds that it is right. */
  odds: {
    base: -5,
    share: 6,
    weakest: 2,
    weakestIfLoose: 0,
    loose: 0.5,
    goldLength: 0.3,
    answerLength: 0,
    focus: 0,
    swapped: -1,
    nameLacking: -0.5,
    together: 0,
    list: 0,
  },
};
