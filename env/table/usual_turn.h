// The parts of a Table's usual turn: a discard that nobody can claim, and a
// draw. They are inlined into the loop of AnswerEach.

#ifndef ZIMO_ENV_TABLE_USUAL_TURN_H_
#define ZIMO_ENV_TABLE_USUAL_TURN_H_

#include <array>
#include <bit>
#include <cstdint>

#include "base/byte_vector.h"
#include "env/hand/completion.h"
#include "env/table/table.h"
#include "env/view/legal_actions.h"

namespace zimo {

[[gnu::always_inline]] inline void Table::TakeFromWall(Seat seat, int place,
                                                       bool after_kong) {
  const bool is_indicator = place == indicator_place_;
  public_.indicator_taken |= is_indicator;
  PrivateState& own = private_[seat];
  own.tiles.Add(wall_[place]);
  own.drawn = wall_[place];
  own.replacement = after_kong || is_indicator;
  own.no_pung = 0;
  own.passed_win = kNoPassedWin;
  last_kong_.just_made = after_kong;
  public_.phase = Phase::kTurn;
  seat_ = last_to_draw_ = seat;
}

[[gnu::always_inline]] inline void Table::ListActionsAfterDraw(Seat seat) {
  const SeatView view = ViewOf(seat);
  if (!CanOnlyDiscard(view) || view.table().tiles_left < view.rules().sea_zone)
      [[unlikely]] {
    return ListEveryActionAfterDraw();
  }
  legal_ = ActionSet::Discards(DiscardsAfterDraw(view));
}

inline bool Table::FollowsKong() const {
  return last_kong_.just_made && room_->minds_after_kong();
}

// HandOutline's test for all four seats at once, where no tile is wild. A lane
// has no room for the last two kinds, which can only let more hands through.
inline unsigned SeatsThatMayBeComplete(
    const std::array<PrivateState, kMaxPlayers>& seats, Tile offer) {
  using Lanes = std::uint32_t __attribute__((vector_size(16)));
  const auto low = [](KindSet kinds) {
    return static_cast<std::uint32_t>(kinds);
  };
  const auto at_least = [&](int copies) {
    const auto of = [&](int seat) {
      return low(seats[seat].tiles.AtLeast(copies));
    };
    return Lanes{of(0), of(1), of(2), of(3)};
  };
  const Lanes paired = at_least(2) | (at_least(1) & low(Kind(offer)));
  const Lanes held = at_least(1) | low(Kind(offer));
  const Lanes runs = held & held >> 1 & held >> 2 & low(kRunStarts);
  const Lanes loose = held & ~(paired | runs | runs << 1 | runs << 2);
  const auto may = (loose == 0) | ((held & ~low(kOrphanKinds)) == 0);
  return LaneBits(
             Pick(std::bit_cast<ByteVector>(may), ByteVector{0, 4, 8, 12})) &
         0xF;
}

// One bit for each. Most seats have no claim at all, which is quicker to see
// than to list.
[[gnu::always_inline]] inline unsigned Table::SeatsThatMayClaim(
    Offer offer) const {
  const Rules& rules = room_->rules();
  unsigned seats = 0;
  if (rules.pung || rules.direct_kong) [[likely]] {
    KindSet pairs = 0;
#pragma GCC unroll 4
    for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
      pairs |= (private_[seat].tiles.AtLeast(2) & Kind(offer.tile)) << seat;
    }
    seats = pairs >> offer.tile;
  }
  if (rules.chow) {
    const Seat next = room_->SeatAfter(offer.seat);
    const KindSet held = private_[next].tiles.kinds();
    const bool chows = Contains(RunPartners(held), offer.tile) ||
                       (rules.honour_runs && IsHonour(offer.tile));
    seats |= unsigned{chows} << next;
  }
  if (offer.robbing ? rules.rob_kongs : rules.discard_wins) {
    seats |= public_.wild_kinds == 0 && !room_->has_scattered_shapes()
                 ? SeatsThatMayBeComplete(private_, offer.tile) &
                       ((1U << rules.players) - 1)
                 : SeatsThatMayWin(offer);
  }
  return seats & ~(1U << offer.seat);
}

// False if no seat can claim the tile, and so the next is to draw.
[[gnu::always_inline]] inline bool Table::DiscardAndOffer(Tile tile) {
  // A store of a byte might change any member, so they are read first.
  const Seat seat = seat_;
  PrivateState& own = private_[seat];
  const Tile drawn = own.drawn;
  const unsigned claimants = SeatsThatMayClaim({tile, seat});
  own.tiles.Remove(tile);
  // After a draw, the hand was complete only if `win` was on offer.
  if (room_->rules().own_discard_bars &&
      (drawn == kNoTile || legal_.Has(Action::Win()))) [[unlikely]] {
    NoteWinThrownAway(tile);
  }
  public_.face_up.Add(tile);
  const bool is_first = public_.rivers[seat].empty();
  public_.rivers.Push(seat, tile,
                      tile == drawn ? Discard::kFromDraw : Discard::kFromHand);
  own.drawn = kNoTile;
  own.replacement = false;
  if (is_first) [[unlikely]] {
    NoteFollowing(tile);
  }
  if (claimants == 0) [[likely]] {
    return false;
  }
  OpenOffer({tile, seat, /*robbing=*/false, FollowsKong()}, claimants);
  return true;
}

}  // namespace zimo

#endif  // ZIMO_ENV_TABLE_USUAL_TURN_H_
