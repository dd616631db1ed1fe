#include "env/routes/placement.h"

#include <initializer_list>

#include "base/bits.h"
#include "env/hand/allowed_groups.h"

namespace zimo {
namespace {

TileBag BagOf(std::initializer_list<int> tiles) {
  TileBag bag;
  for (const int tile : tiles) bag.Add(tile);
  return bag;
}

// Each mix of `runs` that brings those so far up to four.
void AddFourRuns(KindSet runs, const TileBag& so_far, PlacementList& list) {
  if (so_far.size() == kSetsInHand) return list.AddRare({.runs = so_far});
  for (const Tile run : SetBits(runs)) {
    AddFourRuns(runs & ~(Kind(run) - 1), so_far.With(run), list);
  }
}

}  // namespace

TileBag Placement::Tiles() const {
  TileBag tiles = pairs + pairs;
  tiles.AddKinds(knit);
  for (int copies = 1; copies <= 3; ++copies) tiles.AddKinds(triplets);
  for (int copies = 1; copies <= kCopies; ++copies) {
    const KindSet starts = runs.AtLeast(copies);
    if (starts == 0) break;
    for (int steps = 0; steps < 3; ++steps) tiles.AddKinds(starts << steps);
  }
  return tiles;
}

ListMaker::ListMaker(const Rules& rules)
    : tiles_(rules.tiles), runs_(RunsIn(rules.tiles)) {}

PlacementList ListMaker::Suits(bool one, KindSet also) const {
  PlacementList list;
  for (int suit = 0; suit < kSuits; ++suit) {
    const KindSet own = GroupKinds(suit);
    const KindSet kinds = one ? own : kSuitKinds & ~own;
    if ((kinds & tiles_) != 0) list.Add({.kinds = kinds | also});
  }
  return list;
}

PlacementList ListMaker::Triplets(KindSet kinds, bool concealed) const {
  PlacementList list = {{}, {}, concealed};
  for (const Tile tile : SetBits(kinds & tiles_)) {
    list.Add({.triplets = Kind(tile)});
  }
  return list;
}

PlacementList ListMaker::Pairs(KindSet kinds) const {
  PlacementList list;
  for (const Tile tile : SetBits(kinds & tiles_)) {
    list.Add({.pairs = BagOf({tile})});
  }
  return list;
}

PlacementList ListMaker::Straights() const {
  PlacementList list;
  for (const Tile one : SetBits(runs_ & InEverySuit(1))) {
    list.Add({.runs = BagOf({one, one + 3, one + 6})});
  }
  return list;
}

PlacementList ListMaker::TwinRuns() const {
  PlacementList list = {{}, {}, /*concealed=*/true};
  for (const Tile run : SetBits(runs_)) list.Add({.runs = BagOf({run, run})});
  for (const Tile run : SetBits(runs_)) {
    list.AddRare({.runs = BagOf({run, run, run, run})});
  }
  return list;
}

PlacementList ListMaker::FourAlikes() const {
  PlacementList list;
  for (const Tile tile : SetBits(tiles_)) {
    list.Add({.pairs = BagOf({tile, tile})});
    const KindSet through = RunsThrough(tile, tiles_);
    for (const Tile run : SetBits(through)) {
      list.Add({.triplets = Kind(tile), .runs = BagOf({run})});
      for (const Tile other : SetBits(through & ~(Kind(run) - 1))) {
        list.Add({.runs = BagOf({run, other}), .pairs = BagOf({tile})});
      }
    }
  }
  for (const Tile tile : SetBits(tiles_)) {
    AddFourRuns(RunsThrough(tile, tiles_), {}, list);
  }
  return list;
}

PlacementList ListMaker::LinkedTriplets() const {
  PlacementList list = {{}, {}, /*concealed=*/true};
  for (const Tile run : SetBits(runs_)) {
    list.Add({.triplets = RunKinds(Kind(run))});
  }
  return list;
}

PlacementList ListMaker::TenOfARank() const {
  PlacementList list;
  for (int rank = 0; rank < kRanks; ++rank) {
    const KindSet kinds = InEverySuit(1U << rank);
    if ((kinds & ~tiles_) != 0) continue;
    for (const Tile tile : SetBits(kinds)) {
      for (const Tile run : SetBits(RunsThrough(tile, tiles_))) {
        list.Add({.triplets = kinds, .runs = BagOf({run})});
      }
    }
  }
  return list;
}

PlacementList ListMaker::DoubledPairs() const {
  PlacementList list;
  for (const Tile tile : SetBits(tiles_)) {
    list.Add({.pairs = BagOf({tile, tile})});
  }
  return list;
}

PlacementList ListMaker::Knits() {
  PlacementList list = {{}, {}, /*concealed=*/true};
  for (const KindSet knit : kKnits) list.Add({.knit = knit});
  return list;
}

}  // namespace zimo
