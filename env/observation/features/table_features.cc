#include "env/observation/features/table_features.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>

#include "base/wide_code.h"
#include "env/observation/features/out_features.h"
#include "env/scoring/bonus_tiles.h"

namespace zimo {
namespace {

constexpr std::size_t kLately = 3;

ByteVector CountAround(const KindBytes& counts, const TileLanes& tiles,
                       int steps) {
  return tiles.From(counts, steps) + tiles.From(counts, -steps);
}

ByteVector ByGroup(std::array<std::uint8_t, kGroups> counts, ByteVector group) {
  return Pick(BytesOf(std::bit_cast<std::uint32_t>(counts)), group);
}

// Several small counts share a word, a byte each, so that one sum adds to all:
// one for each group, and then one for central ranks.
constexpr auto kTallyOf = [] {
  std::array<std::uint64_t, kKinds> tallies = {};
  for (Tile tile = 0; tile < kKinds; ++tile) {
    tallies[tile] = std::uint64_t{1} << (8 * GroupOf(tile)) |
                    std::uint64_t{Contains(kCentralKinds, tile)} << 32;
  }
  return tallies;
}();

constexpr int kMostRecent = 8;

KindBytes RecencyIn(std::span<const Discard> river) {
  KindBytes recency = {};
  river = river.last(std::min<std::size_t>(kMostRecent, river.size()));
  int level = kMostRecent - static_cast<int>(river.size());
  for (const Discard discard : river) recency[discard.tile()] = ++level;
  return recency;
}

std::array<std::uint8_t, kGroups> GroupCounts(std::uint64_t tally) {
  return std::bit_cast<std::array<std::uint8_t, kGroups>>(
      static_cast<std::uint32_t>(tally));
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
    std::uint64_t discarded = 0;
    std::uint64_t honours = river.size();
    for (int suit = 0; suit < kSuits; ++suit) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, &counts[suit * kRanks], sizeof(eight));
      const std::uint64_t in_suit =
          ((eight * 0x0101010101010101) >> 56) + counts[suit * kRanks + 8];
      discarded |= in_suit << (8 * suit);
      honours -= in_suit;
    }
    shown.discarded = GroupCounts(discarded | honours << (8 * kSuits));
    std::uint64_t lately = 0;
#pragma GCC unroll 3
    for (std::size_t back = 1; back <= kLately; ++back) {
      if (back <= river.size()) {
        lately += kTallyOf[river[river.size() - back].tile()];
      }
    }
    shown.lately = GroupCounts(lately);
    shown.lately_central = lately >> 32;
    std::uint64_t melded = 0;
    int kongs = 0;
    for (const Meld& meld : table.melds[shown.seat].slots()) {
      const bool seen =
          meld.kind != MeldKind::kNone && meld.kind != MeldKind::kHiddenKong;
      melded += seen * (3 + meld.IsKong()) * kTallyOf[meld.tile];
      kongs += meld.IsKong();
    }
    shown.melded = GroupCounts(melded);
    shown.kongs = kongs;
  }
}

void TableFeatures::DescribeTable(ContextFeatures& out) const {
  const Rules& rules = view_.rules();
  DescribePlay(out);
  out.players = rules.players;
  out.raised = rules.raised;
  out.last_tile = rules.last_tile;
  out.bonus_tiles = rules.bonus_tiles;
  out.lower_jing = rules.lower_jing;
  out.dealer_doubles = rules.dealer_doubles;
  out.streak_bonus = rules.streak_bonus;
  out.multiple_winners = rules.multiple_winners;
  out.self_draw_bonus = static_cast<std::uint8_t>(rules.self_draw_bonus);
  if (rules.scoring == Scoring::kOfficial) {
    out.raised = view_.table().round_wind;
  } else if (rules.scoring == Scoring::kPatterns) {
    out.raised = std::min(rules.cap, 255);
    out.last_tile = static_cast<std::uint8_t>(rules.after_win);
    out.self_draw_bonus = FlatPaymentByte(rules);
  }
}

void TableFeatures::DescribeTiles(const TileLanes& tiles, Choices out) const {
  RunWidest([&] {
    const ByteVector tile = tiles.tiles();
    const ByteVector group =
        -(tile >= kRanks) - (tile >= 2 * kRanks) - (tile >= kEast);
    const ByteVector suited = tile < kEast;
    const ByteVector rank =
        tile - Pick(ByteVector{0, kRanks, 2 * kRanks, kEast}, group);
    const ByteVector held_by_rank = LoadBytes(&held_counts_[0]) +
                                    LoadBytes(&held_counts_[kRanks]) +
                                    LoadBytes(&held_counts_[2 * kRanks]);
    ChoiceLanes lanes;
    lanes.kind.back() = lanes.concealed_kong = lanes.win_value = ByteVector{};
    lanes.honour = suited + 1;
    lanes.centre = suited & Min(rank, kRanks - 1 - rank);
    lanes.wild = -tiles.In(view_.table().wild_kinds);
    lanes.held = tiles.From(held_counts_);
    lanes.unseen = tiles.From(unseen_counts_);
    lanes.held_adjacent = CountAround(held_counts_, tiles, 1);
    lanes.held_two_away = CountAround(held_counts_, tiles, 2);
    lanes.unseen_adjacent = CountAround(unseen_counts_, tiles, 1);
    lanes.unseen_two_away = CountAround(unseen_counts_, tiles, 2);
    lanes.held_in_suit = ByGroup(held_in_group_, group);
    lanes.held_in_rank = suited & Pick(held_by_rank, rank);
    lanes.follows_dealer = -(tile == Splat(following_));
    lanes.unseen_run_waits = ByteVector{};

    constexpr std::size_t kDanger = offsetof(ChoiceFeatures, unseen_in_suit);
    static_assert(kDanger + kVectorLanes == offsetof(ChoiceFeatures, recency));
    if (view_.rules().discard_wins || view_.legal().kongs() != 0) {
      DescribeShownTiles(tiles, group, lanes);
      WriteSlots(lanes, kDanger, tile >= 0, out);
      DescribeLikelyWaits(tiles, lanes);
      WriteSlots(lanes, kDanger + kVectorLanes, tile >= 0, out);
    }
    WriteSlots(lanes, kDanger - kVectorLanes, tile >= 0, out);
  });
}

void TableFeatures::MarkSafeTiles(ByteVector tiles, int slots,
                                  Choices out) const {
  constexpr int kSafe = kMostRecent + 4;
  const PublicState& table = view_.table();
  for (int i = 0; i + 1 < view_.room().players(); ++i) {
    const Seat seat = shown_[i].seat;
    const KindSet safe =
        table.IsOut(seat) ? kAllKinds : table.void_suits[seat].kinds();
    // A locked hand still waits on whatever it has won on.
    const KindSet deadly = table.IsOut(seat) ? 0 : table.won_on[seat].kinds();
    for (int slot = 0; slot < slots; ++slot) {
      if (tiles[slot] < 0 || !Contains(safe | deadly, tiles[slot])) continue;
      const bool is_safe = Contains(safe, tiles[slot]);
      out[slot].recency_by[i] = is_safe ? kSafe : 0;
      out[slot].open_waits_by[i] = is_safe ? 0 : 64;
    }
  }
}

inline void TableFeatures::DescribeShownTiles(const TileLanes& tiles,
                                              ByteVector group,
                                              ChoiceLanes& out) const {
  std::array<std::uint8_t, kGroups> unseen_in_group;
  for (int i = 0; i < kGroups; ++i) {
    unseen_in_group[i] = unseen_.CountIn(GroupKinds(i));
  }
  out.unseen_in_suit = ByGroup(unseen_in_group, group);
  for (int i = 0; i < kOpponents; ++i) {
    const Shown& shown = shown_[i];
    const ByteVector present = Splat(-(i + 1 < view_.room().players()));
    const KindBytes& counts = view_.table().rivers.Counts(shown.seat);
    out.discarded[i] = present & tiles.From(counts);
    out.discarded_nearby[i] = present & CountAround(counts, tiles, 1);
    out.discarded_in_suit[i] = ByGroup(shown.discarded, group);
    out.lately_in_suit[i] = ByGroup(shown.lately, group);
    out.melded_in_suit[i] = ByGroup(shown.melded, group);
  }
}

inline void TableFeatures::DescribeLikelyWaits(const TileLanes& tiles,
                                               ChoiceLanes& out) const {
  const Rivers& rivers = view_.table().rivers;
  const int opponents = view_.room().players() - 1;
  KindBytes anywhere = RecencyIn(rivers[view_.seat()]);
  std::array<KindBytes, kOpponents> by_seat = {};
  for (int i = 0; i < opponents; ++i) {
    by_seat[i] = RecencyIn(rivers[shown_[i].seat]);
  }
  for (Tile tile = 0; tile < kKinds; ++tile) {
    anywhere[tile] = std::max(
        {anywhere[tile], by_seat[0][tile], by_seat[1][tile], by_seat[2][tile]});
  }

  const auto unseen_at = [&](int steps) {
    return tiles.From(unseen_counts_, steps);
  };
  const ByteVector over = unseen_at(1) * unseen_at(2);
  const ByteVector under = unseen_at(-1) * unseen_at(-2);
  const auto unpassed = [&](int steps) {
    return (kMostRecent + 1 - tiles.From(anywhere, steps)) / 3;
  };
  out.recency = tiles.From(anywhere);
  out.adjacent_recency = CountAround(anywhere, tiles, 1);
  out.closed_waits = unseen_at(-1) * unseen_at(1);
  out.unseen_run_waits = under + out.closed_waits + over;
  out.open_waits = over * unpassed(3) + under * unpassed(-3);
  for (int i = 0; i < kOpponents; ++i) {
    const ByteVector present = Splat(-(i < opponents));
    const KindBytes& counts = rivers.Counts(shown_[i].seat);
    out.recency_by[i] = tiles.From(by_seat[i]);
    out.adjacent_recency_by[i] = CountAround(by_seat[i], tiles, 1);
    out.discarded_two_away[i] = present & CountAround(counts, tiles, 2);
    out.open_waits_by[i] = present & ((over & (tiles.From(counts, 3) == 0)) +
                                      (under & (tiles.From(counts, -3) == 0)));
  }
}

}  // namespace zimo
