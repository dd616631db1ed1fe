// What one seat can see at one moment, as a game server reports it, and the
// checked position that a bot decides from. Neither has room for hidden tiles.
//
//   ZIMO_ASSIGN_OR_RETURN(const Position position,
//                         Position::From(room, snapshot));
//   const Action action = agent.Decide(position.view(), random);

#ifndef ZIMO_ENV_QUERY_SNAPSHOT_H_
#define ZIMO_ENV_QUERY_SNAPSHOT_H_

#include <array>
#include <cstdint>
#include <optional>

#include "base/small_vector.h"
#include "base/status.h"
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

// What a position is wanted for. An encoder's row is for an action.
enum class Question : std::uint8_t { kAction, kScore, kHint };

class Position {
 public:
  // Refuses an impossible snapshot, naming the field, and one that leaves out
  // `drawn` where the answer depends on it. Allocates only then. The room must
  // outlive the position.
  static StatusOr<Position> From(const Room& room, const Snapshot& snapshot,
                                 Question question = Question::kAction);

  // Its legal actions are those of allowed() that the seat has the tiles for,
  // so a host's odd list can leave it with none.
  SeatView view() const { return {*room_, table_, seat_, own_, playable_}; }

  // The host's list if it gave one, and otherwise by_rules().
  const ActionSet& allowed() const { return allowed_; }
  const ActionSet& by_rules() const { return by_rules_; }
  bool rules_disagree() const { return allowed_ != by_rules_; }

 private:
  Position() = default;

  const Room* room_ = nullptr;
  PublicState table_;
  PrivateState own_;
  Seat seat_ = 0;
  ActionSet by_rules_;
  ActionSet allowed_;
  ActionSet playable_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_SNAPSHOT_H_
