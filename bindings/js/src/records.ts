/**
 * The games of a file one by one, to read but not to edit. It is one download with `reihe/study`.
 * @module
 */

export { type Annotated, ChessRecord, type GameRecord, type RecordFile, RowRecord } from "./record.js";
export type { Export, Format, ReadOptions, RecordInfo, RecordNode, WritableFormat } from "./study/types.js";
