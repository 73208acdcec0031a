import { formatValue, type Unit } from "@/components/ui/format";

export const NUMBER: Unit = { unit: "number" };
export const PERCENT: Unit = { unit: "percent" };

export const formatNats = (value: number): string => formatValue(value, NUMBER);
