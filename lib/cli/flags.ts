import { Option } from "commander";
import type { Place } from "@/lib/core/bundle";

/** The place that an error names when a flag or an argument is at fault. */
export const IN_ARGUMENTS: Place = { file: "the command line" };

export const keyOption = (): Option =>
  new Option("--key <file>", "the benchmark's dataset file, or a key in JSON Lines");

export const memoryOption = (): Option =>
  new Option("--memory <path>", "a memory store that lies apart from the answers");

export const metricOption = (): Option =>
  new Option("--metric <id>", "compare by this metric, and not by each track's headline");

/**
 * A model's address is refused if it holds a password. The refusal quotes the address, so the password is masked first.
 */
export const maskPassword = (address: string): string => address.replace(/\/\/[^/]*@/, "//…@");
