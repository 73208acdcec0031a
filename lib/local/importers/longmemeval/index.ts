import type { Refiner } from "../rows";
import { taskOfId } from "./key";

export { longmemevalKeyImporter } from "./key";

export const refineLongMemEval: Refiner = () => (result) => ({ ...result, ...taskOfId(result.task) });
