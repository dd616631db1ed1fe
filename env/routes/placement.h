// The ways in which a hand can have a trait, listed for a tile set.

#ifndef ZIMO_ENV_ROUTES_PLACEMENT_H_
#define ZIMO_ENV_ROUTES_PLACEMENT_H_

#include <algorithm>
#include <vector>

#include "env/hand/knits.h"
#include "env/rules/rules.h"
#include "env/tile_bag.h"

namespace zimo {

// One way to have a trait, such as "the straight in dots".
struct Placement {
  // Every tile of the required groups.
  TileBag Tiles() const;
  int sets() const { return CountKinds(triplets) + runs.size() + knit_sets(); }
  int knit_sets() const { return knit != 0 ? kKnittedSets : 0; }

  KindSet kinds = kAllKinds;  // Whole suits, and all the honours or none.
  KindSet triplets = 0;
  TileBag runs = {};  // By lowest tile.
  TileBag pairs = {};
  KindSet knit = 0;
};

struct PlacementList {
  void Add(const Placement& placement) {
    placements.push_back(placement);
    tiles.push_back(placement.Tiles());
    most_tiles = std::max(most_tiles, tiles.back().size());
    ++common;
  }
  // One that play hardly ever comes near, and so only a thorough search tries.
  // These come after all the others.
  void AddRare(const Placement& placement) {
    placements.push_back(placement);
    tiles.push_back(placement.Tiles());
  }

  std::vector<Placement> placements;
  std::vector<TileBag> tiles;
  bool concealed = false;  // Whether a meld cannot supply the groups.
  int common = 0;          // How many are not rare.
  int most_tiles = 0;      // Of those.
};

// Each list leaves out what the tile set lacks.
class ListMaker {
 public:
  explicit ListMaker(const Rules& rules);

  // Each suit, or all but each suit, with the kinds of `also`.
  PlacementList Suits(bool one, KindSet also) const;
  PlacementList Triplets(KindSet kinds, bool concealed = false) const;
  PlacementList Pairs(KindSet kinds) const;
  PlacementList Straights() const;
  PlacementList TwinRuns() const;
  // Two pairs of seven, a triplet and a run, the pair and two runs, or four
  // runs.
  PlacementList FourAlikes() const;
  PlacementList LinkedTriplets() const;
  // A triplet in each suit, and a run through one of them.
  PlacementList TenOfARank() const;
  // Four alike, as two of seven pairs.
  PlacementList DoubledPairs() const;
  static PlacementList Knits();

 private:
  KindSet tiles_;
  KindSet runs_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_ROUTES_PLACEMENT_H_
