import { describePlace, type Finding, type Notice, type Place } from "@/lib/core/bundle";
import { formatCount } from "@/lib/core/format-count";
import { IMPLAUSIBLE_VERDICTS } from "./integrity/codes";

const SHOWN_PER_KIND = 5;
const SEVERITIES = ["error", "warning", "info"];

/** Collects notices. Of many with one code on one track, it keeps the first few and a count of the rest. */
export class Findings {
  private readonly kinds = new Map<string, { shown: Finding[]; more: number }>();

  add({ code, severity, message, remedy, offer, track }: Notice, place: Place = { file: null }): void {
    const name = `${code} ${severity} ${track}`;
    const kind = this.kinds.get(name) ?? { shown: [], more: 0 };
    this.kinds.set(name, kind);
    if (kind.shown.length === SHOWN_PER_KIND) {
      kind.more++;
      return;
    }
    kind.shown.push({
      code,
      severity,
      message: place.path ? `${message} (At ${describePlace({ file: null, path: place.path })}.)` : message,
      remedy: remedy ?? null,
      ...(offer && { offer }),
      track: track ?? null,
      file: place.file,
      line: place.line ?? null,
    });
  }

  list(): Finding[] {
    const findings = [...this.kinds.values()].flatMap(({ shown, more }) => {
      const [first] = shown;
      if (!more || !first) return shown;
      const message = `There ${more === 1 ? "is 1" : `are ${formatCount(more)}`} more like this.`;
      return [...shown, { ...first, message, remedy: null, file: null, line: null }];
    });
    return findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  }
}

/** The codes of the findings that block a rank on a track. */
export function blockingCodes(findings: readonly Finding[], track: string): string[] {
  const blocks = ({ severity, code }: Finding): boolean => severity === "error" || code === IMPLAUSIBLE_VERDICTS;
  const errors = findings.filter((finding) => blocks(finding) && (finding.track ?? track) === track);
  return [...new Set(errors.map(({ code }) => code))];
}
