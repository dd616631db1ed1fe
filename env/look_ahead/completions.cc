#include "env/look_ahead/completions.h"

#include <array>

#include "base/bits.h"
#include "base/byte_vector.h"
#include "env/hand/shapes.h"

namespace zimo {
namespace {

class CompletionSearch {
 public:
  CompletionSearch(const Room& room, const Route& route, const RouteGoal& goal,
                   int most_gaps, int& work,
                   const std::function<void(const Completion&)>& visit)
      : allowed_(route.allowed &
                 AllowedGroups::Within(kAllKinds & ~goal.rest.void_kinds &
                                       ~goal.barred)),
        only_pairs_(route.shape == Fact::kSevenPairs),
        most_gaps_(most_gaps),
        work_(work),
        visit_(visit),
        start_(goal.rest.naturals),
        set_aside_(goal.required - goal.lacking) {
    goal.lacking.AppendTo(completion_.gaps);
    if (!only_pairs_) FindLaterGroups(room, route, goal.rest);
    Extend(0, Group::kPair,
           {start_, only_pairs_ ? 0 : goal.rest.sets_needed, goal.pairs});
  }

 private:
  struct Left {
    TileBag tiles;
    int sets;
    int pairs;
  };

  void FindLaterGroups(const Room& room, const Route& route, const Hand& hand) {
    after_[kGroups - 1] = Splat(kOutOfReach);
    after_[kGroups - 1][0] = 0;
    for (int group = kGroups - 1; group >= 0; --group) {
      tables_[group] = route.tables[0] != nullptr ? route.tables[group]
                                                  : room.suit_tables()[group];
      if (RanksIn(hand.void_kinds, group) != 0) {
        tables_[group] = &room.void_table();
      }
      if (group == 0) break;
      after_[group - 1] = Splat(kOutOfReach);
      for (int part = 0; part < kParts; ++part) {
        after_[group - 1][part] =
            static_cast<std::int8_t>(GapsFrom(group, hand.naturals, part));
      }
    }
  }

  // The fewest gaps with which this suit and the later ones make up a part.
  int GapsFrom(int group, const TileBag& tiles, int part) const {
    const ByteVector others = Splat(part) - kLaneNumbers;
    const ByteVector fits =
        (others >= 0) & ((kLaneNumbers & ~Splat(part) & 1) == 0);
    const ByteVector gaps =
        tables_[group]->Missing(SuitTable::Key(tiles, group)) +
        Pick(after_[group], others);
    return SmallestLane(fits ? Min(gaps, Splat(kOutOfReach))
                             : Splat(kOutOfReach));
  }

  // The same for all that is left, if no later group starts below `tile`.
  int LeastGaps(Tile tile, const Left& left) const {
    // A run of honours is not named by its lowest tile.
    const KindSet later = ~(Kind(IsHonour(tile) ? kEast : tile) - 1);
    if (only_pairs_) {
      return shapes_internal::PairStock(left.tiles, later)
          .Fill(left.pairs)
          .missing;
    }
    return GapsFrom(GroupOf(tile), left.tiles.Only(later),
                    PartLane(left.sets, left.pairs));
  }

  // Places groups in order of their tile, and at one tile of their shape.
  void Extend(Tile first, Group::Shape first_shape, const Left& left) {
    if (left.sets + left.pairs == 0) {
      if (completion_.gaps.size() > most_gaps_) return;
      completion_.used = set_aside_ + (start_ - left.tiles);
      return visit_(completion_);
    }
    const KindSet starts = allowed_.pairs | allowed_.triplets | allowed_.runs;
    for (const Tile tile : SetBits(starts & ~(Kind(first) - 1))) {
      if (--work_ < 0 ||
          completion_.gaps.size() + LeastGaps(tile, left) > most_gaps_) {
        return;
      }
      const Group::Shape from = tile == first ? first_shape : Group::kPair;
      if (from <= Group::kPair && left.pairs > 0 &&
          Contains(allowed_.pairs, tile)) {
        Place({Group::kPair, tile}, left);
      }
      if (left.sets == 0) continue;
      if (from <= Group::kTriplet && Contains(allowed_.triplets, tile)) {
        Place({Group::kTriplet, tile}, left);
      }
      if (Contains(allowed_.runs, tile)) {
        Place({IsHonour(tile) ? Group::kHonourRun : Group::kRun, tile}, left);
      }
    }
  }

  void Place(Group group, Left left) {
    const int gaps_before = completion_.gaps.size();
    for (int i = 0; i < group.size(); ++i) {
      if (!Contains(left.tiles.kinds(), group[i])) {
        completion_.gaps.push_back(group[i]);
      }
      left.tiles.Remove(group[i]);
    }
    --(group.shape == Group::kPair ? left.pairs : left.sets);
    if (completion_.gaps.size() <= most_gaps_) {
      Extend(group.tile, group.shape, left);
    }
    while (completion_.gaps.size() > gaps_before) completion_.gaps.pop_back();
  }

  const AllowedGroups allowed_;
  const bool only_pairs_;
  const int most_gaps_;
  int& work_;
  const std::function<void(const Completion&)>& visit_;
  const TileBag start_;
  const TileBag set_aside_;
  SuitTables tables_ = {};
  // By suit and part: the fewest gaps with which the later suits make it.
  std::array<ByteVector, kGroups> after_ = {};
  Completion completion_;
};

}  // namespace

void ForEachCompletion(const Room& room, const Route& route,
                       const RouteGoal& goal, int most_gaps, int& work,
                       const std::function<void(const Completion&)>& visit) {
  const CompletionSearch search(room, route, goal, most_gaps, work, visit);
}

}  // namespace zimo
