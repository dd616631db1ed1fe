// The calls to the engine, and the shapes of its answers (web/game_service.h).

/**
 * @typedef {object} Meld
 * @property {string} kind
 * @property {string[]} tiles None, for a kong that is face down.
 * @property {number} from
 *
 * @typedef {object} Side
 * @property {number} concealed
 * @property {boolean} drew
 * @property {string[]} [hand] Only where it is open; a drawn tile is last.
 * @property {Meld[]} melds
 * @property {string[]} discards
 * @property {number | null} score In this hand so far; null if a log hides it.
 * @property {string} [void] Its void suit.
 * @property {"out" | "locked" | "broke"} [state] Where play goes on after a win.
 * @property {string[]} [won_on] Its winning tiles that lie face up.
 * @property {string} [given] Spaced; only where the hand is open.
 * @property {string} [received]
 * @property {"declaring" | "declared"} [declared]
 * @property {string | null} [face_down] Null unless the hand is open.
 * @property {number} [purse]
 * @property {number} [wall_left]
 *
 * @typedef {object} Jing
 * @property {string} indicator
 * @property {string} second
 * @property {string} [lower] "?" if a log does not show it.
 * @property {{side: number, stack: number}} [at] Until it is drawn.
 *
 * @typedef {object} Frame
 * @property {number} dealer
 * @property {number} streak
 * @property {boolean} dealer_followed
 * @property {number} tiles_left
 * @property {number[][]} wall
 * @property {{for: string, pips: number[]}[]} dice
 * @property {string} wild The wild kinds, spaced.
 * @property {string} always_wild Those of them that no indicator names.
 * @property {Side[]} seats
 * @property {number} [exchange_to] During the exchange.
 * @property {string} [round_wind]
 * @property {number} [turn]
 * @property {Jing} [jing]
 * @property {{seat: number, tile: string, robbing: boolean}} [offer]
 *
 * @typedef {object} Choice
 * @property {string} action
 * @property {string} kind
 * @property {string[]} tiles
 * @property {number} probability
 * @property {number} [points]
 *
 * @typedef {{tile: string, unseen: number, value: number}} Wait
 *
 * @typedef {object} Waits
 * @property {number} shanten
 * @property {boolean} [hopeless] The melds rule out every win.
 * @property {Wait[]} now
 * @property {Record<string, Wait[]>} after By discard.
 *
 * @typedef {object} WorkingStep
 * @property {string} step
 * @property {string} [label] Of one of the room's own rows.
 * @property {number | null} result Null if it rests on tiles that a log lacks.
 * @property {string} unit The result's: "fan", "zui" or "points".
 * @property {number} [times]
 * @property {number} [plus]
 * @property {number} [most]
 * @property {number} [doublings]
 * @property {number} [count]
 * @property {number} [each]
 * @property {number} [seat]
 *
 * @typedef {object} Value What a hand is worth on one tile.
 * @property {string} tile
 * @property {{name: string, label: string, value: number}[]} items
 * @property {WorkingStep[]} working From the items to the value.
 * @property {string} wilds_as
 *
 * @typedef {object} Winning
 * @property {number} seat
 * @property {number} from
 * @property {boolean} robbed
 * @property {Meld[]} melds
 * @property {string[]} hand
 * @property {{tile: string, hit?: boolean}[]} bonus_tiles "?" if a log lacks them.
 * @typedef {Value & Winning} Win
 *
 * @typedef {object} Payment
 * @property {number} from
 * @property {number} to
 * @property {number | null} points
 * @property {string} for
 * @property {WorkingStep[]} working
 * @property {number} [win] Which of the wins it is for.
 * @property {Value} [wait] What a seat that is not ready pays for.
 *
 * @typedef {{wins: Win[], payments: Payment[], scores_from_log?: boolean}} Result
 *
 * @typedef {{scores: number[], next_dealer: number}} HandRecord And much else.
 *
 * @typedef {object} Words Which names this room gives to things.
 * @property {"jing" | "laizi" | "both"} wild
 * @property {"bonus_tiles" | "birds" | "turned"} bonus
 * @property {"pays" | "loses_deal"} follow
 * @property {"fan" | "zui" | "points" | "times"} item_unit
 * @property {"fan" | "zui" | "points"} value_unit
 *
 * @typedef {object} Room
 * @property {string} preset
 * @property {Record<string, string>} options
 * @property {boolean} custom
 * @property {Words} words
 * @property {boolean} trained_for_rules
 *
 * @typedef {object} Sitting
 * @property {string} table
 * @property {number} level
 * @property {number} move
 * @property {number} hand
 * @property {number} hands_per_match
 * @property {number[]} totals Before this hand.
 * @property {Frame[]} frames
 * @property {Choice[]} [choices] The bot's favourite first.
 * @property {Waits} [waits]
 * @property {HandRecord} [record]
 * @property {Result} [result]
 * @typedef {Room & Sitting} Table
 *
 * @typedef {object} Step
 * @property {number} seat
 * @property {string} [played] Absent if a log does not say.
 * @property {boolean} mistake
 * @property {number} [lost] Points, against the bot's choice.
 * @property {Choice[]} choices
 * @property {Frame} frame
 *
 * @typedef {object} Reviewed
 * @property {unknown} [id]
 * @property {string[]} [players] By seat, if a log names them.
 * @property {Step[]} steps
 * @property {Frame} end
 * @property {Result} [result] Absent if the hand stops early.
 * @property {object} [record] What to save: a log stays a log.
 * @typedef {Room & Reviewed} Review
 *
 * @typedef {{line: number, why: string}} Fault
 *
 * @typedef {object} Upload
 * @property {string} file What to ask for its hands by.
 * @property {number} hands
 * @property {number} sound How many of them can be opened.
 * @property {number} first_sound From 1.
 * @property {Fault & {hand: number}} [first_fault]
 * @property {string} [damage] Why the file could not be read to its end.
 *
 * @typedef {object} Rating
 * @property {string | number} player A name, or the seat if the file has none.
 * @property {number} hands
 * @property {number} decisions Those with a choice, and a known answer.
 * @property {number} agreements
 * @property {number} mistakes
 * @property {number} [lost] Points in all.
 * @typedef {{done: boolean, hands_read: number, players: Rating[]}} Ratings
 *
 * @typedef {{name: string, default: string, values: string[], meaning: string}} Option
 * @typedef {{name: string, chinese_name: string, summary: string, options: Option[], agent?: string}} Preset
 *
 * @typedef {object} Setup
 * @property {Preset[]} presets
 * @property {string} agent
 * @property {number} top_level
 * @property {number} most_upload_bytes
 * @property {{preset: string, options: Record<string, string>, custom: boolean}} start
 * @property {boolean} table_is_open
 *
 * @typedef {object} Answers
 * @property {Setup} setup
 * @property {Table} open
 * @property {Table} table
 * @property {Table} play
 * @property {Table} next
 * @property {Review | {fault: Fault}} review
 * @property {Ratings} rate
 * @property {Upload} upload
 */

import { say } from "./language.js";
import { sayReason } from "./reasons.js";

/**
 * @template {keyof Answers} Call
 * @param {Call} call
 * @param {object} request A file goes as it is, and anything else as JSON.
 * @returns {Promise<Answers[Call]>}
 */
export async function ask(call, request) {
  const isFile = request instanceof Blob;
  const response = await fetch(`api/${call}`, {
    method: "POST",
    headers: {
      "Content-Type": `application/${isFile ? "octet-stream" : "json"}`,
    },
    body: isFile ? request : JSON.stringify(request),
  }).catch((cause) => {
    throw new Error(say("noServer"), { cause });
  });
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(
    say("refused", sayReason(refusal.error ?? response.statusText)),
  );
}
