/**
 * Opening procedures such as Swap2 and Soosyrv-8, and passing.
 * @module
 */

export { Contest, type ContestPosition, type Opening, type Procedure } from "./index.js";
