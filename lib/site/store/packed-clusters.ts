import type { ClusterSums } from "@/lib/core/stats";

type MetricClusters = { clusters: ClusterSums; abilityClusters: Record<string, ClusterSums> };

const WORD = Float64Array.BYTES_PER_ELEMENT;

/** A line of JSON that lists each ability, its number of clusters and its fingerprint, padded to a whole word; then sums and counts as doubles. */
export function packClusters({ clusters, abilityClusters }: MetricClusters): Uint8Array<ArrayBuffer> {
  const groups = [["", clusters] as const, ...Object.entries(abilityClusters)];
  const listing = Buffer.from(
    JSON.stringify(groups.map(([name, { sums, fingerprint }]) => [name, sums.length, fingerprint])),
  );
  const padding = Buffer.from("\n".padStart(WORD - (listing.length % WORD)));
  const arrays = groups.flatMap(([, { sums, counts }]) => [sums, counts]);
  return new Uint8Array(
    Buffer.concat([listing, padding, ...arrays.map((array) => new Uint8Array(array.slice().buffer))]),
  );
}

export function unpackClusters(bytes: Uint8Array): MetricClusters {
  const start = bytes.indexOf(0x0a) + 1;
  const listing: [name: string, clusters: number, fingerprint?: number | null][] = JSON.parse(
    new TextDecoder().decode(bytes.subarray(0, start)),
  );
  const numbers = new Float64Array(new Uint8Array(bytes.subarray(start)).buffer);
  let at = 0;
  const groups = listing.map(([name, length, fingerprint]): [string, ClusterSums] => {
    at += 2 * length;
    const [sums, counts] = [numbers.subarray(at - 2 * length, at - length), numbers.subarray(at - length, at)];
    return [name, { sums, counts, fingerprint: fingerprint ?? undefined }];
  });
  const none = { sums: new Float64Array(), counts: new Float64Array() };
  return { clusters: groups[0]?.[1] ?? none, abilityClusters: Object.fromEntries(groups.slice(1)) };
}
