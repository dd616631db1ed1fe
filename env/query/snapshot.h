// What one seat can see at one moment, as a game server reports it. It has no
// room for hidden tiles. position.h checks it.

#ifndef ZIMO_ENV_QUERY_SNAPSHOT_H_
#define ZIMO_ENV_QUERY_SNAPSHOT_H_

#include <optional>

#include "base/small_vector.h"
#include "env/action.h"
#include "env/meld.h"
#include "env/room.h"
#include "env/view/public_state.h"
#include "env/view/seat_view.h"

namespace zimo {

inline constexpr int kMaxHandTiles = 14;
inline constexpr int kMaxRiverTiles = Rivers::kBytes / 2;

// Tiles are valid kinds, or kNoTile where one is optional. All else is checked.
struct Snapshot {
  struct Side {
    SmallVector<Meld, kSetsInHand> melds;
    SmallVector<Discard, kMaxRiverTiles> discards;
    VoidSuit void_suit;
    SeatState state = SeatState::kPlaying;
    TileBag won_on;
    SeatNotes notes;
  };

  int seat = 0;
  int dealer = 0;
  int streak = 1;
  int tiles_left = 0;
  SmallVector<Tile, kMaxHandTiles> hand;  // Including `drawn`.
  Tile drawn = kNoTile;
  bool after_call = false;  // It has just made a chow or pung, and not drawn.
  SmallVector<Side, kMaxPlayers> seats;
  Offer offer;
  Tile indicator = kNoTile;

  bool replacement = false;
  bool indicator_taken = false;
  bool dealer_followed = false;
  Tile lower_indicator = kNoTile;
  int jing_roll = 0;
  KindSet no_pung = 0;
  KindSet no_kong = 0;
  int passed_win = kNoPassedWin;

  // kExchange or kVoid; play itself follows from `offer` and `drawn`.
  std::optional<Phase> opening;
  int exchange_to = 0;  // 0 for unknown.
  ExchangedTiles given;
  ExchangedTiles received;

  // Only for rooms with those rules.
  bool asks_ready = false;  // The seat is to declare or pass, with no discard.
  Tile face_down = kNoTile;
  bool self_draw_only = false;
  int round_wind = 0;

  // The host's own list, which overrules ours.
  std::optional<ActionSet> legal;
};

Snapshot TakeSnapshot(const SeatView& view);

// Of the seat that is to decide.
bool HasChowOrPung(const Snapshot& snapshot);

// What the wall has left if the hands, melds and discards hold no more than the
// snapshot must mean. A host that keeps a dead wall has fewer.
int MostTilesLeft(const Rules& rules, const Snapshot& snapshot);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_SNAPSHOT_H_
