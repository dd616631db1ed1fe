// Rules that have been checked, with the look-up tables they need. Making one
// may allocate; nothing that plays in it does.

#ifndef ZIMO_ENV_ROOM_H_
#define ZIMO_ENV_ROOM_H_

#include <array>
#include <memory>
#include <string_view>

#include "base/status.h"
#include "env/action.h"
#include "env/hand/allowed_groups.h"
#include "env/hand/suit_table.h"
#include "env/routes/room_summary.h"
#include "env/routes/route_book.h"
#include "env/rules/compiled_rows.h"
#include "env/rules/rules.h"
#include "env/rules/value_guide.h"
#include "env/tile.h"

namespace zimo {

// The width of a room's action masks.
inline int ActionCount(const Rules& rules) {
  if (rules.ready_call != ReadyCall::kNever ||
      (rules.honour_runs && rules.chow)) {
    return kMaxActions;
  }
  return rules.exchange || rules.void_suit ? kActionsWithOpening : kActions;
}

// Tables and views point to their room, so it must stay put while they live.
class Room {
 public:
  static StatusOr<Room> Create(Rules rules);
  // From a preset string or a rules object's JSON.
  static StatusOr<Room> Parse(std::string_view rules);

  // The same room, for a hand in which no indicator has been turned up.
  Room WithoutJing() const;

  const Rules& rules() const { return rules_; }
  int players() const { return rules_.players; }
  int wall_size() const { return kCopies * CountKinds(rules_.tiles); }
  // The width of this room's action masks, and of a policy's logits.
  int actions() const { return actions_; }
  const SuitTable& suit_table(int group) const { return *tables_[group]; }

  // The same for a seat that may use no tile of `void_kinds`.
  const SuitTable& suit_table(int group, KindSet void_kinds) const {
    return RanksIn(void_kinds, group) != 0 ? *void_table_ : *tables_[group];
  }

  const SuitTables& suit_tables() const { return tables_; }
  const SuitTable& void_table() const { return *void_table_; }
  const CompiledRows& rows() const { return *rows_; }
  const PatternTable& patterns() const { return rows_->patterns; }
  // Whether any of the room's tests reads a fact.
  bool Reads(Fact fact) const { return rows_->reads.Has(fact); }
  // Whether a dealer's hands in a row are counted.
  bool has_streaks() const {
    return rules_.next_dealer == NextDealer::kRotate || Reads(Fact::kStreak);
  }
  const RouteBook& routes() const { return *routes_; }
  const RoomDigest& digest() const { return digest_; }
  const ValueGuide& guide() const { return guide_; }

  bool has_wilds() const { return has_wilds_; }
  // Whether any rule takes away actions that a seat has the tiles for.
  bool has_limits() const { return has_limits_; }
  // Whether it matters that a tile was given up straight after a kong.
  bool minds_after_kong() const { return minds_after_kong_; }
  // Whether a complete hand has to be scored to know if it may win.
  bool has_conditions() const { return has_conditions_; }
  // Whether it has any of RareShapes(). With `scattered` ones, or with runs of
  // honours, tiles that look far apart may be complete.
  bool has_rare_shapes() const { return has_rare_shapes_; }
  bool has_scattered_shapes() const { return has_scattered_shapes_; }
  // Whether play needs rules that most rooms lack, or keeps SeatNotes. They are
  // all behind this one test, so that other rooms pay nothing for them.
  bool has_rare_rules() const { return has_rare_rules_; }
  // Whether seats have any state beyond their tiles, or the room has options
  // that the ladder and zui lack. Observations then show them.
  bool has_extended_state() const { return has_extended_state_; }

  // The seat `steps` places later in order of play, at most one round.
  Seat SeatAfter(Seat seat, int steps = 1) const {
    return IntoRound(seat + steps - players());
  }
  int StepsBetween(Seat from, Seat to) const { return IntoRound(to - from); }

  // Ranks wrap within a suit, and honours as honour_order says, skipping kinds
  // that are out of play.
  Tile NextKind(Tile tile) const;
  // The main and second jing that an indicator, or kNoTile, gives.
  KindSet JingKinds(Tile indicator) const {
    if (indicator == kNoTile) return 0;
    return Kind(indicator) | Kind(NextKind(indicator));
  }

  // All that are wild in a hand with that indicator.
  KindSet WildKinds(Tile indicator) const;

 private:
  explicit Room(Rules rules);

  // Adds a round to a negative number. Its sign is a coin toss, so a mask is
  // quicker than a branch.
  int IntoRound(int steps) const { return steps + (players() & (steps >> 31)); }

  bool has_wilds_ = false;
  bool has_limits_ = false;
  bool has_extended_state_ = false;
  bool minds_after_kong_ = false;
  bool has_conditions_ = false;
  bool has_rare_shapes_ = false;
  bool has_scattered_shapes_ = false;
  bool has_rare_rules_ = false;
  int actions_ = 0;
  Rules rules_;
  SuitTables tables_ = {};
  const SuitTable* void_table_ = nullptr;
  // Shared by copies of the room, so that a Score may point into it.
  std::shared_ptr<const CompiledRows> rows_;
  std::shared_ptr<const RouteBook> routes_;
  RoomDigest digest_;
  ValueGuide guide_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_ROOM_H_
