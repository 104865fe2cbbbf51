import { AnyGame } from "../any.js";
import type { Cell } from "../board.js";
import * as check from "../check.js";
import { Game, type Player, type Save } from "../game.js";
import { parse } from "../json.js";
import { Match } from "../match.js";
import type { AnalyseOptions, Analysis, Proof, ProveOptions, Review, ReviewOptions } from "../results.js";
import { search } from "../search.js";
import { StudyHandle, toBytes } from "./module.js";
import type { Puzzle } from "./puzzle.js";
import type { Annotation, Export, FileContent, Info, Mark, OutlineRow, ReadOptions } from "./types.js";
import type { RecordInfo, RecordNode, StudyStatus, WritableFormat } from "./types.js";

const annotations = check.nullable(check.oneOf("!!", "!", "!?", "?!", "?", "??"));
const marks = check.nullable(check.oneOf("cross", "circle", "square", "triangle"));
const infos = check.oneOf("name", "rank", "result", "title", "event", "round", "date", "place", "remark");
const puzzleOptions = check.options({ signal: check.signal, onProgress: check.callback });

/**
 * All games of a file and a place in one of them, with undo for every edit, and with what the
 * computer has found. A refused call changes nothing.
 */
export class Study {
  /** @internal */
  readonly handle: StudyHandle;

  /** A study of a game, or of a match's round with its names, result and clocks, before the first move. */
  constructor(source: Game<unknown, never> | Match<Game<unknown, never>>);
  /** @internal */
  constructor(handle: StudyHandle);
  constructor(source: unknown) {
    if (source instanceof StudyHandle) this.handle = source;
    else if (source instanceof Game || source instanceof Match) {
      this.handle = StudyHandle.of(source.save(), source instanceof Match);
    } else check.refuse(source, "source", "a game or a match");
  }

  /** Reads a file of any game and format, or throws if none of its games can be read. See {@link warnings}. */
  static read(file: FileContent, options: ReadOptions = {}): Study {
    return new Study(StudyHandle.read(...toBytes(file, options)));
  }

  /** Opens what {@link save} or the Rust crate has written. */
  static load(save: Save): Study {
    return new Study(StudyHandle.load(check.save(save, "save")));
  }

  /** The games, the place and the reviews as JSON. Undo and analyses are not in it. */
  save(): string {
    return this.handle.save();
  }

  /** The same as an object, for `JSON.stringify`. {@link load} takes it too. */
  toJSON(): object {
    return JSON.parse(this.save());
  }

  /** The format that holds the most of these games: PGN for chess, and else SGF. */
  get bestFormat(): WritableFormat {
    return this.handle.bestFormat() as WritableFormat;
  }

  /** The whole file. A format that holds only one game gets the present one. */
  write(format: WritableFormat = this.bestFormat): Export {
    const written = this.handle.write(check.text(format, "format"));
    const { bytes, about } = written;
    written.free();
    return { ...parse<Export>(about), bytes: bytes as Uint8Array<ArrayBuffer> };
  }

  /** One game alone, by default the present one, as text in its best format. */
  text(game: number = this.status().game): string {
    return this.handle.text(check.index(game, "game"));
  }

  /** Notes that the caller has stored what {@link write} gave. */
  markSaved(): void {
    this.handle.edit("markSaved", {});
  }

  /** Gives its memory back now, which otherwise the garbage collector does. It cannot be used afterwards. */
  free(): void {
    this.handle.free();
  }

  // Looking

  status(): StudyStatus {
    return parse(this.handle.status());
  }

  /** A copy of the position at the place, to draw or to play on. A contest is studied as its stones. */
  game(): AnyGame {
    return AnyGame.load(this.handle.game());
  }

  /** What a list calls each game. */
  titles(): string[] {
    return parse(this.handle.titles());
  }

  /** Who played a game, by default the present one, when, and under which rules. */
  info(game: number = this.status().game): RecordInfo {
    return parse(this.handle.info(check.index(game, "game")));
  }

  /** Where the study may differ from its file, and the present game from the one that was played. */
  warnings(): string[] {
    return parse(this.handle.warnings());
  }

  /** A node of the present game. */
  node(id: number): RecordNode {
    return parse(this.handle.node(check.index(id, "id")));
  }

  /** The nodes of the line on show, without the root. A step back stays in its variation. */
  line(): RecordNode[] {
    return parse(this.handle.line());
  }

  /** The present game with its variations, as rows of text. */
  outline(): OutlineRow[] {
    return parse(this.handle.outline());
  }

  // Stepping. What gives a boolean says whether there was such a place.

  /** Turns to a game, counted from 0, at the place where it was left. */
  selectGame(index: number): void {
    this.handle.step("selectGame", check.index(index, "index"));
  }

  forward(): boolean {
    return this.handle.step("forward", 0);
  }

  back(): boolean {
    return this.handle.step("back", 0);
  }

  /** Goes to the place after so many nodes of the line, or by default to its end. */
  seek(depth: number = 2 ** 32 - 1): void {
    this.handle.step("seek", check.index(depth, "depth"));
  }

  /** Goes to any node of the present game, and shows a line through it. */
  goTo(id: number): void {
    this.handle.step("goTo", check.index(id, "id"));
  }

  /** Goes to the end of a status's `route`. */
  follow(route: readonly number[]): boolean {
    return this.handle.follow(Uint32Array.from(check.list(check.index)(route, "route")));
  }

  /** Goes to the variation so many places below the last move, or above it if that is negative. */
  switchVariation(by: number): boolean {
    return this.handle.step("switchVariation", check.signed(by, "by"));
  }

  /** Shows the main line again, at the branch point or before it. */
  leaveVariation(): void {
    this.handle.step("leaveVariation", 0);
  }

  /** Goes to a place in the review's graph. */
  goToReviewed(ply: number): boolean {
    return this.handle.step("goToReviewed", check.index(ply, "ply"));
  }

  // Editing, at the place. Each call is one step of undo.

  /** Goes on with a legal move, in Renju also `pass`. Unless the game has it, it is added as the last variation. */
  play(move: string | Cell): void {
    this.handle.play(check.move(move, "move"));
  }

  /** The same with a list as people type it. */
  playMoves(list: string): void {
    this.handle.playMoves(check.text(list, "list"));
  }

  /** Makes the line on show the main line. */
  promote(): void {
    this.handle.edit("promote", {});
  }

  /** Removes the last move with all that follows it. It says whether it did: the root stays. */
  cut(): boolean {
    return this.handle.edit("cut", {});
  }

  /** A blank comment is none. */
  setComment(text: string): void {
    this.handle.edit("setComment", { text: check.text(text, "text") });
  }

  setAnnotation(annotation: Annotation | null): void {
    this.handle.edit("setAnnotation", { text: annotations(annotation, "annotation") });
  }

  setMark(cell: string | Cell, mark: Mark | null): void {
    this.handle.edit("setMark", { ...check.move(cell, "cell"), text: marks(mark, "mark") });
  }

  /** A blank label is none. */
  setLabel(cell: string | Cell, text: string): void {
    this.handle.edit("setLabel", { ...check.move(cell, "cell"), text: check.text(text, "text") });
  }

  /** Sets a piece of the present game's information. A blank text is none. */
  setInfo(info: Info, text: string, player: Player = 1): void {
    const args = { info: infos(info, "info"), text: check.text(text, "text"), player: check.player(player, "player") };
    this.handle.edit("setInfo", args);
  }

  /** Sets a stone up in a row game, or with `null` takes one off. Successive changes share one node. */
  setStone(cell: string | Cell, owner: Player | null): void {
    this.handle.edit("setStone", { ...check.move(cell, "cell"), player: check.nullable(check.player)(owner, "owner") });
  }

  /** Gives the move to a player, as part of a set-up. */
  setToMove(player: Player): void {
    this.handle.edit("setToMove", { player: check.player(player, "player") });
  }

  /** Takes back the last edit of any game and goes to its place. It says whether there was one. */
  undo(): boolean {
    return this.handle.edit("undo", {});
  }

  redo(): boolean {
    return this.handle.edit("redo", {});
  }

  // The computer. The study may be used while it thinks.

  /** Finds the best lines of the position in a worker, and keeps them with its node. */
  analyse(options: AnalyseOptions = {}): Promise<Analysis> {
    const { game, node } = this.status();
    return search("analyse", this.game().subject(), options, (json) => this.handle.keepAnalysis(game, node.id, json));
  }

  /** The deepest analysis that has been made at the place. */
  analysis(): Analysis | null {
    return parse(this.handle.analysis());
  }

  /**
   * Judges the present game's main line in a worker. It keeps the review and writes it into the game
   * as one edit: a comment on each move, and for each fault its sign and the better line. What an
   * earlier review wrote goes, and what a person wrote stays.
   */
  async review(options: ReviewOptions = {}): Promise<Review> {
    const { game } = this.status();
    const subject = { name: this.info().rules, record: this.handle.text(game) };
    return search("review", subject, options, (json, isDone) => isDone && this.handle.keepReview(game, json));
  }

  /** The review of the present game. */
  assessment(): Review | null {
    return parse(this.handle.assessment());
  }

  /** Looks in a worker for a forced win in five in a row, and adds its proof as variations. */
  async prove(options: ProveOptions = {}): Promise<Proof> {
    const { game, node } = this.status();
    const subject = { ...this.game().subject(), wantsTree: true };
    const { tree, ...proof } = await search<Proof & { tree?: string }>("prove", subject, options);
    if (tree) this.handle.keepProof(game, node.id, tree);
    return proof;
  }

  /** Finds the puzzles in all games of five in a row, in a worker. `onProgress` gets those so far after each game. */
  async puzzles(options: { signal?: AbortSignal; onProgress?: (found: Puzzle[]) => void } = {}): Promise<Puzzle[]> {
    puzzleOptions(options, "options");
    const found: Puzzle[] = [];
    for (let game = 0; game < this.status().games; game++) {
      const subject = { name: this.info(game).rules, record: this.handle.text(game) };
      const puzzles = await search<Puzzle[]>("puzzles", subject, { signal: options.signal });
      found.push(...puzzles.map((puzzle) => Object.assign(puzzle, { game })));
      options.onProgress?.([...found]);
    }
    return found;
  }
}
