/** Text such as "5p", or the host's own number, which needs `tile_codes`. */
export type Tile = string | number;
/** Tiles as text, such as "123m 5p E", or as a list. */
export type Tiles = string | Tile[];
/** "discard 5m", "kong E", "pung 5m", "chow 3m", "win", "pass", "give 5m", "void m" or "ready". */
export type Action = string;
export type Declared =
  "no" | "declaring" | "at_deal" | "first_turn" | "in_play";
export type Wind = "E" | "S" | "W" | "N";
/** "chow 3m", "pung 5m", "kong 5m", "concealed_kong 5m" or "concealed_kong ?". */
export type Meld = string;
/** A preset string such as "ningdu:players=3", or a rules object. */
export type Rules = string | { preset: string; [field: string]: unknown };
export type Suit = "m" | "p" | "s";
export type Level = 1 | 2 | 3 | 4 | 5;

/** Names may be in camelCase too. One that is nearly right is an error. */
export interface Request {
  /** Repeated in the answer. */
  id?: unknown;
  rules: Rules;
  /** The host's numbers for 1m-9m, 1p-9p, 1s-9s and E S W N C F P; -1 for none. */
  tile_codes?: number[];
}

export interface Seat {
  melds?: Meld[];
  /** The unclaimed ones, oldest first, with one that is now on offer last. */
  discards?: Tiles;
  fed_by?: (number | null)[];
  from_draw?: (boolean | null)[];
  void?: Suit;
  state?: "playing" | "locked" | "out" | "broke";
  won_on?: Tiles;
  declared?: Declared;
  purse?: number;
  wall_left?: number;
  first_discards?: Tiles;
  first_claims?: Tiles;
  added_kongs?: Tiles;
  late_kongs?: Tiles;
  chowed?: Tiles;
}

/** What one seat can see at one moment. */
export interface Snapshot extends Request {
  seat: number;
  dealer?: number;
  streak?: number;
  tiles_left: number;
  /** Concealed, including `drawn`. */
  hand: Tiles;
  /** Asked for, by an error, where the answer depends on it. */
  drawn?: Tile;
  /** In place of `drawn`: the seat has just made a chow or pung. */
  after_call?: boolean;
  seats: Seat[];
  offer?: {
    seat: number;
    tile: Tile;
    robbing?: boolean;
    after_kong?: boolean;
  };
  indicator?: Tile;
  /** The host's own list. The answer is always in it. */
  legal?: Action[];
  level?: Level;
  seed?: number;
  /** A legal win is always the answer. */
  take_wins?: boolean;
  replacement?: boolean;
  indicator_taken?: boolean;
  lower_indicator?: Tile;
  dealer_followed?: boolean;
  no_pung?: Tiles;
  no_kong?: Tiles;
  jing_roll?: number;
  asks_ready?: boolean;
  face_down?: Tile;
  self_draw_only?: boolean;
  round_wind?: Wind;
  opening?: "exchange" | "void";
  exchange_to?: number;
  given?: Tiles;
  received?: Tiles;
  /** The seat has passed a win since its bar lifted. */
  barred?: boolean;
  /** What the highest such win counted. Above 0 it implies `barred`. */
  passed_win?: number;
}

export interface Hand extends Request {
  hand: Tiles;
  melds?: Meld[];
  indicator?: Tile;
  void?: Suit;
  /** These four are for rules that read them. */
  declared?: "at_deal" | "first_turn" | "in_play";
  seat_wind?: Tile;
  round_wind?: Tile;
  discarded?: Tiles;
}

export type Way =
  | "self_draw"
  | "replacement"
  | "sea"
  | "heavenly"
  | "earthly"
  | "last"
  | "rob"
  | "after_kong"
  | "last_discard"
  | "first_turn"
  | "first_discard"
  | "last_copy"
  | "no_rival_wilds";

/** `hand` is without the winning `tile`. With no `how`, it was a discard. */
export interface WinningHand extends Hand {
  tile: Tile;
  how?: Way[];
  /** These three change only the `working`. */
  with_dealer?: boolean;
  streak?: number;
  hits?: number;
}

export interface Answer {
  id?: unknown;
  /** The request's unknown fields, if it has any. */
  ignored_fields?: string[];
}

export interface Decision extends Answer {
  /** The checksum of the bot that answered. */
  bot: string;
  action: Action;
  /** From a bot with values, `points` is what the seat can expect from now to the hand's end. */
  ranked: { action: Action; probability: number; points?: number }[];
  rules_disagree: boolean;
  legal_by_rules?: Action[];
}

export interface Hint extends Answer {
  shanten: number;
  shanten_by_shape: {
    sets?: number;
    seven_pairs?: number;
    thirteen_orphans?: number;
    unconnected?: number;
    knitted?: number;
    knitted_straight?: number;
    any_fourteen?: number;
  };
  accepts: string;
  unseen: number;
  waits: {
    tile: string;
    unseen: number;
    value: number;
    discard_value: number;
  }[];
  discards: {
    tile: string;
    shanten: number;
    accepts: string;
    unseen: number;
  }[];
  /** The nearest way to a win in each tier of value, cheapest first. */
  routes: {
    name: string;
    label: string;
    value: number;
    shanten: number;
    accepts: string;
    unseen: number;
    discard?: string;
  }[];
}

export interface Score extends Answer {
  wins: boolean;
  value: number;
  items: { name: string; label: string; value: number }[];
  groups: string[];
  wilds_as: string;
  /** The condition that a complete hand fails. */
  unmet?: string;
  /** From the value to what one seat pays. */
  working: {
    step: string;
    label?: string;
    result: number;
    times?: number;
    plus?: number;
    most?: number;
    count?: number;
  }[];
}

export class ZimoError extends Error {
  readonly code: "bad_input" | "not_covered" | "out_of_memory" | "failure";
}

/** A way to turn a snapshot into a row of bytes, in `channels` equal parts. */
export interface Encoder {
  /** Such as "planes", "features" or "tensor". */
  name: string;
  version: number;
  bytes: number;
  channels: number;
  /** A network's input is each byte times its channel's scale. */
  scales: number[];
}

export interface Bot {
  /** Names the bot's file. */
  readonly checksum: string;
  decide(snapshot: Snapshot): Decision;
  /** Returns the bot's memory. It cannot decide after this. */
  free(): void;
}

export interface BotOptions {
  /** Lets the bot play rules that it was not trained on. */
  anyRules?: boolean;
}

export interface Zimo {
  readonly version: string;
  loadBot(bytes: ArrayBuffer | ArrayBufferView, options?: BotOptions): Bot;
  /**
   * The bot that the package carries for a preset, such as "xian". "general"
   * names the one for rooms of your own.
   */
  loadPretrained(preset: string, options?: BotOptions): Promise<Bot>;
  hint(request: Hand | Snapshot): Hint;
  score(request: WinningHand | Snapshot): Score;
  readonly encoders: Encoder[];
  /** One row of a network's input, by the encoder of that name. */
  encode(snapshot: Snapshot, encoder: string): Uint8Array;
  /** The same, by "features". */
  encode(snapshot: Snapshot): Uint8Array;
}

export interface LoadOptions {
  /** The bytes of zimo_wasm.wasm, where it cannot be fetched. */
  wasmBinary?: ArrayBuffer | Uint8Array;
  /**
   * For a platform with a loader of its own, as Emscripten's hook of this name:
   * instantiate zimo_wasm.wasm with `imports`, and give `receive` the instance.
   */
  instantiateWasm?(
    imports: Record<string, Record<string, unknown>>,
    receive: (instance: { exports: unknown }) => void,
  ): unknown;
}

export function loadZimo(options?: LoadOptions): Promise<Zimo>;
