// The features that describe the table and single tiles, not the seat's hand.

#ifndef ZIMO_ENV_OBSERVATION_FEATURES_TABLE_FEATURES_H_
#define ZIMO_ENV_OBSERVATION_FEATURES_TABLE_FEATURES_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "env/hand/kind_lanes.h"
#include "env/observation/features.h"
#include "env/observation/features/slot_lanes.h"
#include "env/scoring/bonus_tiles.h"
#include "env/tile_bag.h"
#include "env/view/seat_view.h"

namespace zimo {

class TableFeatures {
 public:
  TableFeatures(const SeatView& view, const TileBag& unseen);

  const KindBytes& unseen_counts() const { return unseen_counts_; }

  // Sets only its own part of a zeroed struct.
  void DescribeTable(ContextFeatures& out) const;
  // The part of that which `routes` has too, by the same names.
  template <typename Context>
  void DescribePlay(Context& out) const;
  // Describes each slot's tile, if it has one, and zeroes the few fields before
  // those in a slot.
  void DescribeTiles(const TileLanes& tiles, Choices out) const;
  // Then marks the tiles that an opponent cannot win on, as it is out or has
  // named their suit void.
  void MarkSafeTiles(ByteVector tiles, int slots, Choices out) const;

 private:
  // What one opponent has shown, by group.
  struct Shown {
    std::array<std::uint8_t, kGroups> discarded = {};
    std::array<std::uint8_t, kGroups> lately = {};
    std::array<std::uint8_t, kGroups> melded = {};
    std::uint8_t lately_central = 0;
    std::uint8_t kongs = 0;
    Seat seat = 0;
  };

  void DescribeShownTiles(const TileLanes& tiles, ByteVector group,
                          ChoiceLanes& out) const;
  void DescribeLikelyWaits(const TileLanes& tiles, ChoiceLanes& out) const;
  int JingShown(Seat seat) const;

  const SeatView& view_;
  const TileBag& unseen_;
  KindBytes held_counts_;
  KindBytes unseen_counts_;
  std::array<std::uint8_t, kGroups> held_in_group_;
  Tile following_ = kNoTile;
  std::array<Shown, kOpponents> shown_;
};

inline int TableFeatures::JingShown(Seat seat) const {
  const PublicState& table = view_.table();
  if (table.indicator == kNoTile) return 0;
  const TileBag melded = table.melds[seat].Tiles();
  const auto copies = [&](Tile tile) {
    return melded.Count(tile) + table.rivers.Counts(seat)[tile];
  };
  return 2 * copies(table.indicator) +
         copies(view_.room().NextKind(table.indicator));
}

template <typename Context>
void TableFeatures::DescribePlay(Context& out) const {
  const Room& room = view_.room();
  const Rules& rules = room.rules();
  const PublicState& table = view_.table();
  const Seat seat = view_.seat();
  out.tiles_left = table.tiles_left;
  out.turns_left = table.tiles_left / rules.players;
  out.dealer[room.StepsBetween(seat, table.dealer)] = 1;
  out.streak = std::min<int>(table.streak, 16);
  if (view_.offered()) {
    out.offer_seat = room.StepsBetween(seat, table.offer.seat);
    out.offer_from_dealer = table.offer.seat == table.dealer;
    out.robbing = table.offer.robbing;
  }
  out.in_sea = view_.in_sea();
  out.dealer_followed = table.dealer_followed;
  out.jing_shown = JingShown(seat);
  out.unseen = unseen_.size();
  out.unseen_wilds = unseen_.CountIn(table.wild_kinds);

  if (rules.bonus_tiles > 0) {
    const int lucky = unseen_.CountIn(LuckyKinds(room, table.dealer, seat));
    out.bonus_hits = std::min(
        64 * rules.bonus_tiles * lucky / std::max<int>(out.unseen, 1), 255);
  }
  for (int i = 0; i + 1 < view_.room().players(); ++i) {
    const Shown& shown = shown_[i];
    out.present[i] = (1 + static_cast<int>(table.states[shown.seat])) % 3;
    out.melds[i] = table.melds[shown.seat].size();
    out.kongs[i] = shown.kongs;
    out.discards[i] = table.rivers[shown.seat].size();
    out.honour_discards[i] = shown.discarded[kSuits];
    out.lately_central[i] = shown.lately_central;
    out.fewest_in_suit[i] =
        std::min({shown.discarded[0], shown.discarded[1], shown.discarded[2]});
    out.longest_melded_suit[i] =
        std::max({shown.melded[0], shown.melded[1], shown.melded[2]});
    out.opponent_jing_shown[i] = JingShown(shown.seat);
  }
}

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_FEATURES_TABLE_FEATURES_H_
