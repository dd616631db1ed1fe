#include "env/hand/sets_distance.h"

#include <bit>

#include "base/bits.h"
#include "env/hand/splits.h"
#include "env/hand/suit_table.h"

namespace zimo {
namespace {

constexpr int kFirstDoubt = 40;

constexpr std::uint64_t Doubt(int group) {
  return std::uint64_t{1} << (kFirstDoubt + group);
}

std::uint64_t WantsOf(const SuitProfile& profile, int lane, int group) {
  const std::uint64_t bits = profile.Wanted(lane);
  return (bits & ~SuitProfile::kDoubtful) << (kRanks * group) |
         (bits >> kRanks) << (kFirstDoubt + group);
}

bool Doubtful(std::uint64_t wants) { return (wants >> kFirstDoubt) != 0; }

}  // namespace

bool FormsSets(const Room& room, const Hand& hand) {
  std::array<ByteVector, kGroups> missing;
  for (int group = 0; group < kGroups; ++group) {
    missing[group] =
        room.suit_table(group).Missing(SuitTable::Key(hand.naturals, group));
  }
  return SplitCosts(hand, room.rules().min_suit_tiles, missing).least() <=
         hand.wilds;
}

SetsDistance::SetsDistance(const Room& room, const Hand& hand)
    : room_(room),
      hand_(hand),
      limited_(room.rules().jing ? 0 : hand.melded.kinds()) {
  for (int group = 0; group < kGroups; ++group) {
    profiles_[group] = LookUp(hand.naturals, group);
  }
  RankSplits();
}

Distance SetsDistance::Now() {
  const Result result = NaturalsNow();
  return hand_.WithWilds(result.missing, result.wants);
}

Distance SetsDistance::AfterDiscard(Tile tile) {
  const Hand after = hand_.Without(tile);
  if (after.wilds != hand_.wilds) {
    const Result result = NaturalsNow();
    return after.WithWilds(result.missing, result.wants);
  }
  const int group = GroupOf(tile);
  Result result = Best(LookUp(after.naturals, group), group);
  if (Doubtful(result.wants)) [[unlikely]] {
    RemoveDoubts();
    result = Best(LookUp(after.naturals, group), group);
    if (Doubtful(result.wants)) {
      result = Best(Search(after.naturals, group), group);
    }
  }
  return after.WithWilds(result.missing, result.wants);
}

Distance SetsDistance::PureNow() const { return Pure(hand_, -1); }

Distance SetsDistance::PureAfterDiscard(Tile tile) const {
  return Pure(hand_.Without(tile), GroupOf(tile));
}

Distance SetsDistance::Pure(const Hand& hand, int changed_group) const {
  const int lane = PartLane(hand.sets_needed, 1);
  Distance nearest = {kOutOfReach, 0};
  for (int suit = 0; suit < kSuits; ++suit) {
    if ((hand.melded.kinds() & ~GroupKinds(suit)) != 0) continue;
    // A discard cannot bring a suit nearer, so far ones need no second look.
    if (profiles_[suit].missing[lane] > nearest.missing) continue;
    const SuitProfile profile =
        suit == changed_group ? LookUp(hand.naturals, suit) : profiles_[suit];
    nearest = Nearer(nearest, {profile.missing[lane],
                               WantsOf(profile, lane, suit) & kAllKinds});
  }
  return hand.WithWilds(nearest.missing, nearest.wanted);
}

// The tables allow four copies of every kind, but the seat's melds hold some.
// A part is doubtful if a nearest way to it takes one copy too many, which
// shows as its distance falling with each copy added up to that one.
SuitProfile SetsDistance::LookUp(const TileBag& naturals, int group) const {
  const SuitTable& table = room_.suit_table(group);
  const std::uint32_t key = SuitTable::Key(naturals, group);
  SuitProfile profile =
      table.Profile(key, RanksIn(naturals.AtLeast(kCopies), group));
  for (const Tile tile : SetBits(limited_ & GroupKinds(group))) {
    const int too_many =
        kCopies + 1 - hand_.melded.Count(tile) - naturals.Count(tile);
    const ByteVector with_them =
        table.Missing(key + too_many * SuitTable::KeyStep(RankOf(tile)));
    profile.wanted_high |= (with_them + Splat(too_many) == profile.missing) &
                           (SuitProfile::kDoubtful >> 8);
  }
  return profile;
}

SuitProfile SetsDistance::Search(const TileBag& naturals, int group) const {
  RankCounts counts = {};
  RankCounts limits = {};
  for (const Tile tile : SetBits(room_.rules().tiles & GroupKinds(group))) {
    counts[RankOf(tile)] = naturals.Count(tile);
    limits[RankOf(tile)] = kCopies - hand_.melded.Count(tile);
  }
  return SearchSuit(counts, limits, /*runs=*/group < kSuits);
}

void SetsDistance::RemoveDoubts() {
  if (searched_) return;
  searched_ = true;
  for (int group = 0; group < kGroups; ++group) {
    if ((limited_ & GroupKinds(group)) != 0) {
      profiles_[group] = Search(hand_.naturals, group);
    }
  }
  RankSplits();
}

void SetsDistance::RankSplits() {
  const SplitCosts costs(hand_, room_.rules().min_suit_tiles,
                         {profiles_[0].missing, profiles_[1].missing,
                          profiles_[2].missing, profiles_[3].missing});
  best_cost_ = costs.least();
  std::array<std::array<Wants, kParts>, kGroups> own;
  for (int group = 0; group < kGroups; ++group) {
    for (int lane = 0; lane < kParts; ++lane) {
      own[group][lane] = WantsOf(profiles_[group], lane, group);
    }
  }
  wants_ = {};
  for (auto& extras : extras_) extras.fill(kOutOfReach);
  if (best_cost_ == kOutOfReach) return;
  // The best splits come last, to overwrite the next best in `extras_`.
  for (const int extra : {1, 0}) {
    costs.ForEach(best_cost_ + extra, [&](const Splits::Block& block, int i) {
      const std::array<int, kGroups> lanes = {
          block.lanes[0][i], block.lanes[1][i], block.lanes[2][i],
          block.lanes[3][i]};
      const Wants all = own[0][lanes[0]] | own[1][lanes[1]] | own[2][lanes[2]] |
                        own[3][lanes[3]];
#pragma GCC unroll 4
      for (int group = 0; group < kGroups; ++group) {
        wants_[extra][group][lanes[group]] |= all;
        extras_[group][lanes[group]] = static_cast<std::int8_t>(extra);
      }
    });
  }
}

SetsDistance::Result SetsDistance::Best(const SuitProfile& profile,
                                        int group) const {
  const ByteVector rise = profile.missing - profiles_[group].missing +
                          std::bit_cast<ByteVector>(extras_[group]);
  const int least = SmallestLane(rise);
  if (best_cost_ == kOutOfReach) return {kOutOfReach, 0};
  Wants others = 0;
  Wants own = 0;
  for (const int lane : SetBits(LaneBits(rise == Splat(least)))) {
    others |= wants_[extras_[group][lane]][group][lane];
    own |= WantsOf(profile, lane, group);
  }
  return {best_cost_ + least,
          (others & ~(GroupKinds(group) | Doubt(group))) | own};
}

SetsDistance::Result SetsDistance::NaturalsNow() {
  if (Doubtful(Best(profiles_[0], 0).wants)) RemoveDoubts();
  return Best(profiles_[0], 0);
}

}  // namespace zimo
