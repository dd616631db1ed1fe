#include "env/observation/table_features.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>

#include "env/scoring/bonus_tiles.h"

namespace zimo {
namespace {

constexpr std::size_t kLately = 3;
constexpr KindSet kCentralKinds = InEverySuit(0x07C);

// The count of the kind `steps` ranks away, or 0 past the suit's end.
int CountAt(const KindBytes& counts, Tile tile, int steps) {
  const KindSet has_one =
      steps > 0 ? Below(kSuitKinds, steps) : Above(kSuitKinds, -steps);
  const int there = Contains(has_one, tile);
  return there * counts[tile + there * steps];
}

int CountAround(const KindBytes& counts, Tile tile, int steps) {
  return CountAt(counts, tile, steps) + CountAt(counts, tile, -steps);
}

}  // namespace

TableFeatures::TableFeatures(const SeatView& view, const TileBag& unseen)
    : view_(view), unseen_(unseen) {
  const PublicState& table = view.table();
  EncodeCounts(view.tiles(), held_counts_);
  EncodeCounts(unseen, unseen_counts_);
  for (int group = 0; group < kGroups; ++group) {
    held_in_group_[group] = view.tiles().CountIn(GroupKinds(group));
  }
  if (table.rivers[view.seat()].empty() && !table.AnyMeld() &&
      CountKinds(table.face_up.kinds()) == 1) {
    following_ = std::countr_zero(table.face_up.kinds());
  }
  for (int steps = 1; steps < view.room().players(); ++steps) {
    Shown& shown = shown_[steps - 1];
    shown.seat = view.room().SeatAfter(view.seat(), steps);
    const std::span<const Discard> river = table.rivers[shown.seat];
    const KindBytes& counts = table.rivers.Counts(shown.seat);
    for (int suit = 0; suit < kSuits; ++suit) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, &counts[suit * kRanks], sizeof(eight));
      shown.discarded[suit] =
          ((eight * 0x0101010101010101) >> 56) + counts[suit * kRanks + 8];
    }
    shown.discarded[kSuits] = river.size() - shown.discarded[0] -
                              shown.discarded[1] - shown.discarded[2];
    for (const Discard discard : river.last(std::min(kLately, river.size()))) {
      ++shown.lately[GroupOf(discard.tile())];
      shown.lately_central += Contains(kCentralKinds, discard.tile());
    }
    for (const Meld& meld : table.melds[shown.seat].slots()) {
      shown.melded[GroupOf(meld.tile)] +=
          3 * (meld.kind != MeldKind::kNone) + meld.IsKong();
    }
  }
}

int TableFeatures::JingShown(Seat seat) const {
  const PublicState& table = view_.table();
  if (table.indicator == kNoTile) return 0;
  const TileBag melded = table.melds[seat].Tiles();
  const auto copies = [&](Tile tile) {
    return melded.Count(tile) + table.rivers.Counts(seat)[tile];
  };
  return 2 * copies(table.indicator) +
         copies(view_.room().NextKind(table.indicator));
}

void TableFeatures::DescribeTable(ContextFeatures& out) const {
  const Room& room = view_.room();
  const Rules& rules = room.rules();
  const PublicState& table = view_.table();
  const Seat seat = view_.seat();
  out.tiles_left = table.tiles_left;
  out.turns_left = table.tiles_left / rules.players;
  out.players = rules.players;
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

  out.raised = rules.raised;
  out.last_tile = rules.last_tile;
  out.bonus_tiles = rules.bonus_tiles;
  if (rules.bonus_tiles > 0) {
    const int lucky = unseen_.CountIn(LuckyKinds(room, table.dealer, seat));
    out.bonus_hits = std::min(
        64 * rules.bonus_tiles * lucky / std::max<int>(out.unseen, 1), 255);
  }
  out.lower_jing = rules.lower_jing;
  out.dealer_doubles = rules.dealer_doubles;
  out.streak_bonus = rules.streak_bonus;
  out.multiple_winners = rules.multiple_winners;
  out.self_draw_bonus = static_cast<std::uint8_t>(rules.self_draw_bonus);
  DescribeOpponents(out);
}

void TableFeatures::DescribeOpponents(ContextFeatures& out) const {
  const PublicState& table = view_.table();
  for (int i = 0; i + 1 < view_.room().players(); ++i) {
    const Shown& shown = shown_[i];
    const Melds& melds = table.melds[shown.seat];
    out.present[i] = 1;
    out.melds[i] = melds.size();
    out.kongs[i] =
        melds.Count(MeldKind::kKong) + melds.Count(MeldKind::kConcealedKong);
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

void TableFeatures::DescribeTile(Tile tile, ChoiceFeatures& out) const {
  const int suited = !IsHonour(tile);
  const int rank = RankOf(tile);
  out.honour = 1 - suited;
  out.centre = suited * std::min(rank, kRanks - 1 - rank);
  out.wild = Contains(view_.table().wild_kinds, tile);
  out.held = held_counts_[tile];
  out.unseen = unseen_counts_[tile];
  out.held_adjacent = CountAround(held_counts_, tile, 1);
  out.held_two_away = CountAround(held_counts_, tile, 2);
  out.unseen_adjacent = CountAround(unseen_counts_, tile, 1);
  out.unseen_two_away = CountAround(unseen_counts_, tile, 2);
  out.held_in_suit = held_in_group_[GroupOf(tile)];
  out.held_in_rank =
      suited * (held_counts_[rank] + held_counts_[kRanks + rank] +
                held_counts_[2 * kRanks + rank]);
  out.follows_dealer = tile == following_;
  if (view_.rules().discard_wins) DescribeDanger(tile, out);
}

void TableFeatures::DescribeDanger(Tile tile, ChoiceFeatures& out) const {
  const int group = GroupOf(tile);
  const auto unseen_at = [&](int steps) {
    return CountAt(unseen_counts_, tile, steps);
  };
  out.unseen_run_waits = unseen_at(-2) * unseen_at(-1) +
                         unseen_at(-1) * unseen_at(1) +
                         unseen_at(1) * unseen_at(2);
  out.unseen_in_suit = unseen_.CountIn(GroupKinds(group));
  for (int i = 0; i + 1 < view_.room().players(); ++i) {
    const Shown& shown = shown_[i];
    const KindBytes& counts = view_.table().rivers.Counts(shown.seat);
    out.discarded[i] = counts[tile];
    out.discarded_nearby[i] = CountAround(counts, tile, 1);
    out.discarded_in_suit[i] = shown.discarded[group];
    out.lately_in_suit[i] = shown.lately[group];
    out.melded_in_suit[i] = shown.melded[group];
  }
}

}  // namespace zimo
