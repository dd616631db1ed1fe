#include "env/hand/sets_distance.h"

#include <bit>
#include <cstddef>

#include "base/bits.h"
#include "base/wide_code.h"
#include "env/hand/honour_runs.h"
#include "env/hand/splits.h"
#include "env/hand/suit_table.h"

namespace zimo {
namespace {

constexpr int kGroupBits = 16;
constexpr std::uint64_t kDoubts = SuitProfile::kDoubtful * 0x0001000100010001;

constexpr std::uint64_t GroupBits(int group) {
  return std::uint64_t{0xFFFF} << (kGroupBits * group);
}

KindSet KindsWanted(std::uint64_t wants) {
  KindSet kinds = 0;
#pragma GCC unroll 4
  for (int group = 0; group < kGroups; ++group) {
    kinds |= (wants >> ((kGroupBits - kRanks) * group)) & GroupKinds(group);
  }
  return kinds;
}

std::uint64_t EitherHalf(ByteVector bytes) {
  const auto words = std::bit_cast<WordVector>(bytes);
  return words[0] | words[1];
}

}  // namespace

bool FormsSets(const Room& room, const Hand& hand) {
  std::array<ByteVector, kGroups> missing;
  for (int group = 0; group < kGroups; ++group) {
    missing[group] = room.suit_table(group, hand.void_kinds)
                         .Missing(SuitTable::Key(hand.naturals, group));
  }
  return SplitCosts(hand, 1, room.rules().min_suit_tiles, missing).least() <=
         hand.wilds;
}

SetsDistance::SetsDistance(const Room& room, const Hand& hand,
                           const SetsGoal& goal)
    : hand_(hand),
      min_suit_tiles_(goal.min_suit_tiles),
      pairs_(goal.pairs),
      every_suit_(goal.every_suit),
      for_discards_(goal.for_discards),
      limited_(room.has_wilds() ? 0 : hand.melded.kinds() & ~hand.void_kinds) {
#pragma GCC unroll 4
  for (int group = 0; group < kGroups; ++group) {
    tables_[group] = RanksIn(hand.void_kinds, group) != 0 ? &room.void_table()
                                                          : goal.tables[group];
    keys_[group] = SuitTable::Key(hand.naturals, group);
  }
  if (goal.exact_within < 0) limited_ = 0;
  if (limited_ != 0 && goal.exact_within < kOutOfReach) {
    const auto missing = [this](int group) {
      return tables_[group]->Missing(keys_[group]);
    };
    const SplitCosts costs(hand, pairs_, min_suit_tiles_,
                           {missing(0), missing(1), missing(2), missing(3)});
    if (costs.least() > goal.exact_within) limited_ = 0;
  }
#pragma GCC unroll 4
  for (int group = 0; group < kGroups; ++group) {
    profiles_[group] = LookUp(group, 0);
  }
  RankSplits(goal.farthest);
}

Distance SetsDistance::NaturalsNow() { return Naturals(profiles_[0], 0, 0); }

Distance SetsDistance::Now() {
  const Distance naturals = NaturalsNow();
  return hand_.WithWilds(naturals.missing, naturals.wanted);
}

Distance SetsDistance::AfterDiscard(Tile tile) {
  const int group = GroupOf(tile);
  const KindSet gone = Kind(tile) & hand_.naturals.kinds();
  const Distance naturals = Naturals(LookUp(group, gone), group, gone);
  return hand_.Without(tile).WithWilds(naturals.missing, naturals.wanted);
}

Distance SetsDistance::PureNow() const {
  const Distance naturals = Pure(profiles_[0], 0);
  return hand_.WithWilds(naturals.missing, naturals.wanted);
}

Distance SetsDistance::PureAfterDiscard(Tile tile) const {
  const int group = GroupOf(tile);
  const Distance naturals =
      Pure(LookUp(group, Kind(tile) & hand_.naturals.kinds()), group);
  return hand_.Without(tile).WithWilds(naturals.missing, naturals.wanted);
}

void SetsDistance::AfterEachDiscard(KindSet kinds, Distances& sets,
                                    Distances* pure) {
  RunWidest([&] {
    // Reading every profile first lets their cache misses overlap.
    std::array<SuitProfile, kVectorLanes> profiles;
    int entry = 0;
    for (const Tile tile : SetBits(kinds)) {
      profiles[entry++] =
          LookUp(GroupOf(tile), Kind(tile) & hand_.naturals.kinds());
    }
    entry = 0;
    for (const Tile tile : SetBits(kinds)) {
      const auto record = [entry](Distance distance, Distances& out) {
        out.missing[entry] = static_cast<std::int8_t>(distance.missing);
        out.wanted[entry] = distance.wanted;
      };
      const int group = GroupOf(tile);
      const KindSet gone = Kind(tile) & hand_.naturals.kinds();
      const SuitProfile& profile = profiles[entry];
      if (pure != nullptr) record(Pure(profile, group), *pure);
      record(Naturals(profile, group, gone), sets);
      ++entry;
    }
  });
}

[[gnu::always_inline]] inline Distance SetsDistance::Naturals(
    const SuitProfile& profile, int group, KindSet gone) {
  Result result = Best(profile, group);
  if ((result.wants & kDoubts) != 0) [[unlikely]] {
    result = WithoutDoubts(group, gone, result.wants & kDoubts);
  }
  return {result.missing, KindsWanted(result.wants)};
}

inline Distance SetsDistance::Pure(const SuitProfile& profile,
                                   int group) const {
  const int lane = PartLane(hand_.sets_needed, 1);
  Distance nearest = {kOutOfReach, 0};
#pragma GCC unroll 3
  for (int suit = 0; suit < kSuits; ++suit) {
    if ((hand_.melded.kinds() & ~GroupKinds(suit)) != 0) continue;
    const SuitProfile& own = suit == group ? profile : profiles_[suit];
    const KindSet ranks = own.Wanted(lane) & ~SuitProfile::kDoubtful;
    nearest = Nearer(nearest, {own.missing[lane], ranks << (kRanks * suit)});
  }
  return nearest;
}

[[gnu::always_inline]] inline SuitProfile SetsDistance::LookUp(
    int group, KindSet gone) const {
  SuitProfile profile = tables_[group]->Profile(
      keys_[group] - SuitTable::Key(gone, group),
      RanksIn(hand_.naturals.AtLeast(kCopies) & ~gone, group));
  if (RanksIn(limited_, group) != 0) {
    profile.wanted_high |= DoubtfulParts(group, gone, profile.missing) &
                           (SuitProfile::kDoubtful >> 8);
  }
  return profile;
}

// The tables allow four copies of every kind, but the seat's melds hold some.
// A part is doubtful if a nearest way to it takes one copy too many, which
// shows as its distance falling with each copy added up to that one.
ByteVector SetsDistance::DoubtfulParts(int group, KindSet gone,
                                       ByteVector missing) const {
  const std::uint32_t key = keys_[group] - SuitTable::Key(gone, group);
  ByteVector doubtful = {};
  for (const Tile tile : SetBits(limited_ & GroupKinds(group))) {
    const int too_many = kCopies + 1 - hand_.melded.Count(tile) -
                         hand_.naturals.Count(tile) + Contains(gone, tile);
    const ByteVector with_them = tables_[group]->Missing(
        key + too_many * SuitTable::Key(Kind(tile), group));
    doubtful |= with_them + Splat(too_many) == missing;
  }
  return doubtful;
}

SuitProfile SetsDistance::Search(int group, KindSet gone, int most_sets) const {
  RankCounts counts = {};
  RankCounts limits = {};
  const SuitTable::Form& form = tables_[group]->form();
  for (const Tile tile : SetBits(KindSet{form.ranks} << (kRanks * group))) {
    counts[RankOf(tile)] = hand_.naturals.Count(tile) - Contains(gone, tile);
    limits[RankOf(tile)] = kCopies - hand_.melded.Count(tile);
  }
  if (form.honour_runs) return SearchHonours(counts, limits, form.groups.pairs);
  return SearchSuit(counts, limits, form.groups, most_sets);
}

// Searches only what the answer rests on. A group is searched as it stands
// before it is searched with a tile gone, so that no cost rises by two.
[[gnu::noinline]] SetsDistance::Result SetsDistance::WithoutDoubts(
    int group, KindSet gone, Wants doubts) {
  while (true) {
    const Wants elsewhere = doubts & ~GroupBits(group);
    const int doubted =
        elsewhere != 0 ? std::countr_zero(elsewhere) / kGroupBits : group;
    SuitProfile profile;
    if (searched_[doubted]) {
      // Only this group's parts in the nearest splits matter.
      const unsigned parts = LaneBits(LoadBytes(&extras_[group]) < kOutOfReach);
      profile = Search(group, gone, (std::bit_width(parts) - 1) / 2);
    } else {
      searched_[doubted] = true;
      profiles_[doubted] = Search(doubted, 0, hand_.sets_needed);
      RankSplits();
      profile = gone != 0 ? LookUp(group, gone) : profiles_[group];
    }
    const Result result = Best(profile, group);
    doubts = result.wants & kDoubts;
    if (doubts == 0) return result;
  }
}

void SetsDistance::RankSplits(int farthest) {
  RunWidest([&] {
    std::array missing = {profiles_[0].missing, profiles_[1].missing,
                          profiles_[2].missing, profiles_[3].missing};
    for (int suit = 0; every_suit_ && suit < kSuits; ++suit) {
      if (RanksIn(hand_.melded.kinds(), suit) == 0) {
        missing[suit][PartLane(0, 0)] = kOutOfReach;
      }
    }
    const SplitCosts costs(hand_, pairs_, min_suit_tiles_, missing);
    best_cost_ = costs.least();
    if (best_cost_ > farthest) return;
    std::array<std::array<std::uint16_t, kVectorLanes>, kGroups> own;
    std::array<std::array<Wants, kParts>, kGroups> best_wants;
#pragma GCC unroll 4
    for (int group = 0; group < kGroups; ++group) {
      const SuitProfile& profile = profiles_[group];
      own[group] = std::bit_cast<std::array<std::uint16_t, kVectorLanes>>(
          std::array{ZipLow(profile.wanted_low, profile.wanted_high),
                     ZipHigh(profile.wanted_low, profile.wanted_high)});
      extras_[group].fill(kOutOfReach);
      wants_[group] = {};
      best_wants[group] = {};
    }
    // The best splits come last, to overwrite the next best.
#pragma GCC unroll 2
    for (int extra = 1; extra >= 0; --extra) {
      if (extra == 1 && !for_discards_) continue;
      auto& pooled = extra == 0 ? best_wants : wants_;
      costs.ForEach(best_cost_ + extra, [&](const Splits::Parts& parts) {
        const std::array<std::size_t, kGroups> lanes = {parts[0], parts[1],
                                                        parts[2], parts[3]};
        Wants all = 0;
#pragma GCC unroll 4
        for (int group = 0; group < kGroups; ++group) {
          all |= Wants{own[group][lanes[group]]} << (kGroupBits * group);
        }
#pragma GCC unroll 4
        for (int group = 0; group < kGroups; ++group) {
          pooled[group][lanes[group]] |= all;
          if (extra == 0) {
            wants_[group][lanes[group]] = pooled[group][lanes[group]];
          }
          extras_[group][lanes[group]] = static_cast<std::int8_t>(extra);
        }
      });
    }
  });
}

// Which parts tie for best cannot be predicted, so all are masked and pooled.
[[gnu::always_inline]] inline SetsDistance::Result SetsDistance::Best(
    const SuitProfile& profile, int group) const {
  if (best_cost_ == kOutOfReach) return {kOutOfReach, 0};
  const ByteVector rise =
      profile.missing - profiles_[group].missing + LoadBytes(&extras_[group]);
  const int least = SmallestLane(rise);
  const ByteVector best = rise == Splat(least);

  ByteVector others = {};
#pragma GCC unroll 5
  for (int part = 0; part < kParts; part += 2) {
    others |= LoadBytes(&wants_[group][part]) &
              Pick(best, Splat(part) - (kLaneNumbers >= 8));
  }
  const ByteVector low = profile.wanted_low & best;
  const ByteVector high = profile.wanted_high & best;
  Wants own = EitherHalf(ZipLow(low, high) | ZipHigh(low, high));
  own |= std::rotl(own, 2 * kGroupBits);
  own |= std::rotl(own, kGroupBits);
  return {best_cost_ + least,
          (EitherHalf(others) & ~GroupBits(group)) | (own & GroupBits(group))};
}

}  // namespace zimo
