/** A warning, which costs a run its rank only on the metrics that rest on its uploaded verdicts. */
export const IMPLAUSIBLE_VERDICTS = "implausible-verdicts";
