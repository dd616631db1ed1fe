/* Zimo's C library: mahjong bots, hints and scores for a game server or app.
 *
 *   zimo_bot_load_file("bot.zimo", 0, &bot, &error);
 *   zimo_room_create(bot, "ningdu:players=3", my_tile_codes, &room, &error);
 *   zimo_snapshot_init(&snapshot, sizeof snapshot);  ... fill it in ...
 *   zimo_decision decision = {sizeof decision};
 *   zimo_decide(room, &snapshot, &decision, &error);
 *
 * Handles never change once made, so any number of threads may share them.
 * Every buffer is the caller's, and no pointer is kept after a call. Text is
 * UTF-8. `error` may be NULL. No exception crosses this interface. */

#ifndef ZIMO_H_
#define ZIMO_H_

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define ZIMO_API __attribute__((visibility("default")))
#else
#define ZIMO_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming): these are C's conventions. */

typedef int32_t zimo_status;
enum {
  ZIMO_OK = 0,
  ZIMO_BAD_INPUT = 1,   /* The message names the field. */
  ZIMO_NOT_COVERED = 2, /* The bot was not trained for these rules. */
  ZIMO_BUFFER_TOO_SMALL = 3,
  ZIMO_OUT_OF_MEMORY = 4,
  ZIMO_FAILURE = 5
};

/* Filled in by a call that fails, and emptied by one that succeeds. */
typedef struct zimo_error {
  char message[512];
} zimo_error;

/* As in "0.1.0". */
ZIMO_API const char* zimo_version(void);

/* Bots -------------------------------------------------------------------- */

typedef struct zimo_bot zimo_bot;

/* A flag: let the bot play rules that it was not trained on, perhaps badly. */
enum { ZIMO_ANY_RULES = 1 };

ZIMO_API zimo_status zimo_bot_load(const void* bytes, size_t size,
                                   uint32_t flags, zimo_bot** bot,
                                   zimo_error* error);
ZIMO_API zimo_status zimo_bot_load_file(const char* path, uint32_t flags,
                                        zimo_bot** bot, zimo_error* error);
/* Names the bot's file, as `bot` does in a JSON answer. The text lasts until
 * the bot is freed, and is empty for NULL. */
ZIMO_API const char* zimo_bot_checksum(const zimo_bot* bot);
/* Rooms made from the bot stay valid. NULL is ignored. */
ZIMO_API void zimo_bot_free(zimo_bot* bot);

/* Rooms ------------------------------------------------------------------- */

/* One set of rules, the host's numbers for the tiles, and the bot that plays
 * there. Make one for each kind of room, not for each table. */
typedef struct zimo_room zimo_room;

enum { ZIMO_TILE_KINDS = 34, ZIMO_NO_TILE = -1 };

/* `rules` is a preset string, or the JSON that `zimo rules --json` prints.
 *
 * `tile_codes` gives the host's number for each kind, in the order 1m-9m (wan),
 * 1p-9p (tong), 1s-9s (tiao), East, South, West, North, Red, Green, White, with
 * ZIMO_NO_TILE for any that the rules leave out. NULL numbers them 0 to 33.
 * Every tile in the structs below is such a number.
 *
 * `bot` may be NULL for a room that only hints, scores and encodes. */
ZIMO_API zimo_status zimo_room_create(const zimo_bot* bot, const char* rules,
                                      const int32_t* tile_codes,
                                      zimo_room** room, zimo_error* error);
ZIMO_API void zimo_room_free(zimo_room* room);

/* Every struct with a `size` needs it set to its sizeof before a call, so that
 * later versions can add fields. */
typedef struct zimo_room_info {
  uint32_t size;
  int32_t players;
  int32_t jing;        /* 1 if snapshots need an `indicator`. */
  int32_t bonus_tiles; /* Set aside from the wall, and never drawn. */
  int32_t kind_count;  /* The wall has four tiles of each. */
  int32_t kinds[ZIMO_TILE_KINDS];
} zimo_room_info;

ZIMO_API zimo_status zimo_room_describe(const zimo_room* room,
                                        zimo_room_info* info,
                                        zimo_error* error);

/* Snapshots --------------------------------------------------------------- */

enum {
  ZIMO_DISCARD = 1,
  ZIMO_CHOW = 2, /* By its lowest tile; one of winds, by the wind it lacks. */
  ZIMO_PUNG = 3,
  ZIMO_KONG = 4,           /* As an action, any kong. */
  ZIMO_CONCEALED_KONG = 5, /* Only as a meld. */
  ZIMO_WIN = 6,
  ZIMO_PASS = 7,
  ZIMO_VOID = 8, /* By any tile of the suit; in answers, its 1. */
  ZIMO_GIVE = 9,
  ZIMO_READY = 10
};

typedef struct zimo_action {
  int32_t kind;
  int32_t
      tile; /* For win, pass or ready: ignored, and ZIMO_NO_TILE in answers. */
} zimo_action;

typedef struct zimo_meld {
  int32_t kind;
  int32_t tile;   /* ZIMO_NO_TILE for a kong that lies face down. */
  int32_t fed_by; /* Optional: the seat that it came from, or -1. */
} zimo_meld;

enum { ZIMO_UNKNOWN = 0, ZIMO_FROM_HAND = 1, ZIMO_FROM_DRAW = 2 };

/* What lies face up in front of one seat. */
typedef struct zimo_seat {
  int32_t meld_count;
  zimo_meld melds[4];
  /* The unclaimed ones, oldest first, with one that is now on offer last. */
  int32_t discard_count;
  int32_t discards[64];
  uint8_t discard_sources[64]; /* Optional: ZIMO_FROM_HAND or ZIMO_FROM_DRAW. */
} zimo_seat;

enum { ZIMO_NO_SUIT = 0, ZIMO_WAN = 1, ZIMO_TONG = 2, ZIMO_TIAO = 3 };
enum { ZIMO_PLAYING = 0, ZIMO_LOCKED = 1, ZIMO_OUT = 2, ZIMO_BROKE = 3 };

/* For rooms with a void suit, or in which play goes on after a win. */
typedef struct zimo_seat_state {
  int32_t void_suit; /* Once all seats have chosen. */
  int32_t state;
  /* Winning tiles set aside face up. One that several won on is listed once. */
  int32_t won_count;
  int32_t won_on[64];
} zimo_seat_state;

enum {
  ZIMO_NOT_DECLARED = 0,
  ZIMO_DECLARING = 1, /* Its discard is still to come. */
  ZIMO_DECLARED_AT_DEAL = 2,
  ZIMO_DECLARED_FIRST_TURN = 3,
  ZIMO_DECLARED_IN_PLAY = 4
};

typedef struct zimo_tiles {
  int32_t count;
  int32_t tiles[ZIMO_TILE_KINDS];
} zimo_tiles;

/* For rooms with a ready call, purses, private walls or settlement rows. The
 * fields are those of a seat in a JSON snapshot. */
typedef struct zimo_seat_notes {
  int32_t declared;
  int32_t purse;
  int32_t wall_left;
  zimo_tiles first_discards;
  zimo_tiles first_claims;
  zimo_tiles added_kongs;
  zimo_tiles late_kongs;
  zimo_tiles chowed;
} zimo_seat_notes;

/* As `drawn`: the seat has just made a chow or pung, and so has not drawn. */
enum { ZIMO_AFTER_CALL = -2 };

/* What one seat can see at one moment. It has no place for a hidden tile. */
typedef struct zimo_snapshot {
  uint32_t size;
  int32_t level; /* From 1 to 5, the strongest; 0 is 5. */
  uint64_t seed; /* Varies the mistakes of levels 1 to 4. */

  int32_t seat; /* Seats count from 0, in order of play. */
  int32_t dealer;
  int32_t streak;     /* The dealer's hands in a row, with this one; 0 is 1. */
  int32_t tiles_left; /* That can still be drawn. */
  int32_t hand_count;
  int32_t hand[14];   /* Concealed, including `drawn`. */
  int32_t drawn;      /* After a draw; or ZIMO_AFTER_CALL. */
  int32_t indicator;  /* Only with jing. */
  int32_t offer_tile; /* Only for a claim or a robbery. */
  int32_t offer_seat; /* The discarder, or the kong's maker. */
  int32_t offer_robbing;
  zimo_seat seats[4];

  /* Optional: the host's legal actions. The answer is always one of them. */
  int32_t legal_count;
  zimo_action legal[32];

  /* Optional, for hosts that track them. */
  int32_t replacement; /* `drawn` followed a kong, or was the indicator. */
  int32_t indicator_taken;
  int32_t dealer_followed;
  int32_t lower_indicator;
  int32_t jing_roll;
  int32_t no_pung_count; /* Kinds passed since the seat last drew. */
  int32_t no_pung[ZIMO_TILE_KINDS];
  int32_t no_kong_count; /* Kinds punged in place of a direct kong. */
  int32_t no_kong[ZIMO_TILE_KINDS];

  /* Leave each of these zero in a room without its rule. A struct that ends
   * before them, as in earlier headers, is accepted too. */
  int32_t opening; /* ZIMO_GIVE or ZIMO_VOID while that is being chosen. */
  int32_t exchange_to;
  int32_t given_count; /* These have left `hand`. */
  int32_t given[3];
  int32_t received_count;
  int32_t received[3];
  int32_t barred;     /* 1 if the seat has passed a win since its bar lifted. */
  int32_t passed_win; /* What the highest such win counted. */
  int32_t offer_after_kong;
  zimo_seat_state seat_states[4];

  int32_t take_wins; /* 1 if a legal win is always to be the answer. */

  /* Likewise zero in a room without their rules, or left off the struct. */
  int32_t
      asks_ready;    /* 1 if the seat is to declare or pass, with no discard. */
  int32_t face_down; /* Read only if the seat has laid a discard face down. */
  int32_t self_draw_only;
  int32_t round_wind; /* From 0 for East. */
  zimo_seat_notes seat_notes[4];
} zimo_snapshot;

/* Empties a snapshot: level 5, streak 1, and ZIMO_NO_TILE wherever a tile is
 * optional. `size` is its sizeof. */
ZIMO_API void zimo_snapshot_init(zimo_snapshot* snapshot, size_t size);

/* Questions about a snapshot, which allocate only when they fail ---------- */

typedef struct zimo_ranked_action {
  zimo_action action;
  float probability;
} zimo_ranked_action;

typedef struct zimo_decision {
  uint32_t size;
  zimo_action action;
  int32_t rules_disagree; /* 1 if `legal` is not what the room's rules give. */
  int32_t ranked_count;
  zimo_ranked_action ranked[16]; /* Likeliest first, starting with `action`. */

  /* A struct that ends before these, as in earlier headers, is accepted too. */
  int32_t has_points; /* 1 from a bot with values. */
  /* For each of `ranked`: what the seat can expect from now to the hand's end.
   */
  float points[16];
} zimo_decision;

ZIMO_API zimo_status zimo_decide(const zimo_room* room,
                                 const zimo_snapshot* snapshot,
                                 zimo_decision* decision, zimo_error* error);

/* The kinds that bring a hand nearer a win. */
typedef struct zimo_accepts {
  int32_t unseen; /* Their copies that the seat cannot see. */
  int32_t count;
  int32_t tiles[ZIMO_TILE_KINDS];
} zimo_accepts;

typedef struct zimo_wait {
  int32_t tile;
  int32_t unseen;
  int32_t value;         /* Self-drawn. */
  int32_t discard_value; /* 0 if it cannot be won on a discard. */
} zimo_wait;

typedef struct zimo_discard_hint {
  int32_t tile;
  int32_t shanten;
  zimo_accepts accepts;
} zimo_discard_hint;

enum { ZIMO_NO_SHAPE = 99 }; /* The melds or the rules exclude the shape. */

typedef struct zimo_hint_result {
  uint32_t size;
  int32_t shanten; /* 0 is ready, and -1 complete. */
  int32_t sets_shanten;
  int32_t seven_pairs_shanten;
  /* With an offer, when the hand is about to draw. */
  zimo_accepts accepts;
  int32_t wait_count;
  zimo_wait waits[ZIMO_TILE_KINDS];
  /* Otherwise; the best comes first. */
  int32_t discard_count;
  zimo_discard_hint discards[14];
} zimo_hint_result;

ZIMO_API zimo_status zimo_hint(const zimo_room* room,
                               const zimo_snapshot* snapshot,
                               zimo_hint_result* hint, zimo_error* error);

typedef struct zimo_score_item {
  char name[32];
  char label[32]; /* In Chinese. */
  int32_t value;
} zimo_score_item;

typedef struct zimo_score_result {
  uint32_t size;
  int32_t wins;
  int32_t value;
  int32_t item_count;
  zimo_score_item items[32];
} zimo_score_result;

/* Values a win on the drawn or offered tile, by the room's rules. */
ZIMO_API zimo_status zimo_score(const zimo_room* room,
                                const zimo_snapshot* snapshot,
                                zimo_score_result* score, zimo_error* error);

/* Inputs for a network that the host runs itself -------------------------- */

/* An encoder turns a snapshot into a row of bytes. Their names, such as
 * "planes", "features" and "tensor@2", count from 0; NULL is past the last. */
ZIMO_API const char* zimo_encoder_name(int32_t index);

enum { ZIMO_MAX_CHANNELS = 256 };

/* A row is `channels` equal parts. A network's input is each byte times its
 * channel's scale; an exported ONNX model takes the bytes as they are. */
typedef struct zimo_encoder_info {
  uint32_t size;
  int32_t version;
  int32_t bytes;
  int32_t channels;
  float scales[ZIMO_MAX_CHANNELS];
} zimo_encoder_info;

ZIMO_API zimo_status zimo_encoder_describe(const char* encoder,
                                           zimo_encoder_info* info,
                                           zimo_error* error);
ZIMO_API zimo_status zimo_encode_as(const zimo_room* room, const char* encoder,
                                    const zimo_snapshot* snapshot,
                                    uint8_t* observation, size_t capacity,
                                    zimo_error* error);

enum { ZIMO_OBSERVATION_BYTES = 2640, ZIMO_ACTION_IDS = 125 };
enum { ZIMO_MAX_ACTION_IDS = 155 };   /* With opening choices. */
enum { ZIMO_READY_ACTION_IDS = 161 }; /* With a ready call or honour chows. */

/* zimo_encode_as with "features", whose row has ZIMO_OBSERVATION_BYTES. */
ZIMO_API zimo_status zimo_encode(const zimo_room* room,
                                 const zimo_snapshot* snapshot,
                                 uint8_t* observation, size_t capacity,
                                 zimo_error* error);
/* The action that one column of the model's output stands for. */
ZIMO_API zimo_status zimo_action_from_id(const zimo_room* room, int32_t id,
                                         zimo_action* action,
                                         zimo_error* error);

/* The same in JSON, as `zimo serve` speaks it ------------------------------ */

/* A request ends in a NUL. It names its own `rules`, and any `tile_codes`, and
 * so needs no room. The answer gets a NUL too. `length`, which may be NULL,
 * receives its length without the NUL, even with ZIMO_BUFFER_TOO_SMALL. */
ZIMO_API zimo_status zimo_decide_json(const zimo_bot* bot, const char* request,
                                      char* answer, size_t capacity,
                                      size_t* length, zimo_error* error);
/* These two take a snapshot, or a hand alone. */
ZIMO_API zimo_status zimo_hint_json(const char* request, char* answer,
                                    size_t capacity, size_t* length,
                                    zimo_error* error);
ZIMO_API zimo_status zimo_score_json(const char* request, char* answer,
                                     size_t capacity, size_t* length,
                                     zimo_error* error);
ZIMO_API zimo_status zimo_encode_json(const char* request, uint8_t* observation,
                                      size_t capacity, zimo_error* error);
ZIMO_API zimo_status zimo_encode_json_as(const char* encoder,
                                         const char* request,
                                         uint8_t* observation, size_t capacity,
                                         zimo_error* error);

/* NOLINTEND(readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif /* ZIMO_H_ */
