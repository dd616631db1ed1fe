// What a scorer is given, and what it gives back.

#ifndef ZIMO_ENV_SCORING_WIN_H_
#define ZIMO_ENV_SCORING_WIN_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "base/small_vector.h"
#include "env/meld.h"
#include "env/tile.h"
#include "env/tile_bag.h"

namespace zimo {

// How the winning tile came. With none set, it was a discard.
struct WinWay {
  bool self_draw = false;
  bool replacement = false;  // After a kong, or the face-up indicator.
  bool sea = false;
  bool heavenly = false;
  bool earthly = false;
  bool last = false;
  bool rob = false;
};

struct Win {
  TileBag hand;  // The concealed tiles without the winning one.
  Melds melds;
  KindSet wild_kinds = 0;
  Tile tile = kNoTile;
  WinWay way;
};

enum class Item : std::uint8_t {
  // Ladder rows.
  kPlain,
  kAllPungs,
  kLuxurySevenPairs,
  kLoneWait,
  kReplacementAllPungs,
  kReplacementLoneWait,
  kRobbedKong,
  // Zui.
  kWin,
  kLongSuit,
  kMissingSuit,
  kSameRank,
  kConcealedTriplet,
  kConcealedKong,
  kFourAlike,
  kSingleWait,
  kTwinRuns,
  kSelfDraw,
  kPureSuit,
  kSea,
  kEarthly,
  kLinkedTriplets,
  kFourTriplets,
  kTenOfARank,
  kDoubleTwin,
  // Both.
  kSevenPairs,
  kHeavenly,
  kReplacement,
  // The ladder's addition.
  kLastTile,
};
inline constexpr int kItems = static_cast<int>(Item::kLastTile) + 1;

std::string_view ItemName(Item item);
std::string_view ItemLabel(Item item);  // In Chinese.

// One of the groups that the concealed tiles of a winning hand fall into.
struct Group {
  enum Shape : std::uint8_t { kPair, kTriplet, kRun };

  Shape shape = kPair;
  Tile tile = 0;  // A run's lowest.

  int size() const { return shape == kPair ? 2 : 3; }
  Tile operator[](int i) const { return tile + (shape == kRun ? i : 0); }
  KindSet kinds() const {
    return shape == kRun ? RunKinds(Kind(tile)) : Kind(tile);
  }
};
using Groups = SmallVector<Group, 7>;

// A win's value on its best reading.
struct Score {
  bool wins = false;
  // The sum of the items. A multiplier is listed as the points it adds.
  int value = 0;
  std::array<int, kItems> items = {};
  // The concealed tiles, with each wild tile as what it stands for.
  Groups groups;

  int& operator[](Item item) { return items[static_cast<int>(item)]; }
  int operator[](Item item) const { return items[static_cast<int>(item)]; }
};

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_WIN_H_
