// Questions about one hand: what it scores, and how far it is from a win.
// Nothing here allocates unless it returns an error.

#ifndef ZIMO_ENV_QUERY_HAND_QUERY_H_
#define ZIMO_ENV_QUERY_HAND_QUERY_H_

#include <optional>

#include "base/small_vector.h"
#include "base/status.h"
#include "env/hand/rare_shapes.h"
#include "env/meld.h"
#include "env/query/position.h"
#include "env/room.h"
#include "env/scoring/win.h"
#include "env/tile_bag.h"
#include "env/view/seat_view.h"

namespace zimo {

// A hand away from any table.
struct LoneHand {
  TileBag tiles;
  Melds melds;
  Tile indicator = kNoTile;
  VoidSuit void_suit =
      {};  // With none named, it is whichever suits the hand best.
  SeatSetting setting = {};
};

// `hand` is without the winning tile. The ways that only a draw can be
// imply a self-draw.
// A hand that the rules would not let win gives a Score that says so.
StatusOr<Score> ScoreHand(const Room& room, const LoneHand& hand, Tile tile,
                          WinWay way);

// The win on a snapshot's drawn or offered tile, if the rules allow one.
Score ScorePosition(const Position& position);

// The kinds that a win's wild tiles stand for on the reading that was scored.
SmallVector<Tile, 2 * kCopies> WildMeanings(const Win& win, const Score& score);

// Shanten is the number of tiles to exchange for a legal win, less one. A hint
// points into its room.
struct Hint {
  // The shanten of a hand whose melds rule out every win.
  static constexpr int kNoWayToWin = Distance::kNever - 1;

  struct Wait {
    Tile tile = 0;
    int unseen = 0;
    int value = 0;          // Self-drawn.
    int discard_value = 0;  // 0 if it cannot be won on a discard.
  };
  struct Option {
    Tile tile = 0;
    int shanten = 0;
    KindSet accepts = 0;
    int unseen = 0;
  };

  // The nearest way to a win in one tier of value.
  struct Route {
    SmallVector<RouteWord, 8> words;  // What it would score.
    Fact shape = Fact::kSets;
    int value = 0;  // Of a usual win on it, self-drawn.
    int calls = 0;  // That the seat must make for it to be legal.
    Option best;    // Its tile is kNoTile for a hand about to draw.
  };

  int shanten = 0;
  SmallVector<Route, kTiers> routes;  // Cheapest first.
  // Absent where the melds or the rules exclude the shape.
  std::optional<int> sets_shanten;
  std::optional<int> seven_pairs_shanten;
  struct RareShanten {
    Fact shape = {};
    int shanten = 0;
  };
  SmallVector<RareShanten, kMostRareShapes> rare_shapes;

  // For a hand about to draw.
  KindSet accepts = 0;
  int unseen = 0;
  SmallVector<Wait, kKinds> waits;
  // For a hand about to discard, best first.
  SmallVector<Option, 14> discards;
};

StatusOr<Hint> HintHand(const Room& room, const LoneHand& hand);
// Also counts the table's visible tiles as seen.
Hint HintView(const SeatView& view);

// Refuses a win on a replacement tile that nothing could have replaced.
Status CheckReplacement(const Rules& rules, const Win& win, Tile indicator);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_HAND_QUERY_H_
