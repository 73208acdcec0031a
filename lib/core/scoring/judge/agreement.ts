import type { Figure } from "@/lib/core/bundle";
import { clusteredMean, NO_SPREAD, sumByCluster } from "@/lib/core/stats";

/** Whether each of two judges passed one answer. */
export type VerdictPair = { cluster: string; upload: boolean; server: boolean };

export type Agreement = {
  both: number;
  onlyUpload: number;
  onlyServer: number;
  neither: number;
  /** The share of answers on which they agree. */
  share: Figure;
  /** Cohen's κ. Null where chance alone would make them agree on everything. */
  kappa: number | null;
};

export function agreementOf(pairs: readonly VerdictPair[]): Agreement | null {
  const { length: n } = pairs;
  if (n === 0) return null;
  const count = (upload: boolean, server: boolean): number =>
    pairs.filter((pair) => pair.upload === upload && pair.server === server).length;
  const [both, onlyUpload, onlyServer] = [count(true, true), count(true, false), count(false, true)];
  const agreed = pairs.map(({ cluster, upload, server }) => ({ cluster, value: Number(upload === server) }));
  const share = clusteredMean(sumByCluster(agreed), [0, 1]);
  const [upload, server] = [(both + onlyUpload) / n, (both + onlyServer) / n];
  const chance = upload * server + (1 - upload) * (1 - server);
  const kappa = 1 - chance > NO_SPREAD ? (share.value - chance) / (1 - chance) : null;
  return { both, onlyUpload, onlyServer, neither: count(false, false), share, kappa };
}
