// What a scorer is given, and what it gives back.

#ifndef ZIMO_ENV_SCORING_WIN_H_
#define ZIMO_ENV_SCORING_WIN_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/bits.h"
#include "base/small_vector.h"
#include "env/meld.h"
#include "env/rules/official_fan.h"
#include "env/rules/pattern_table.h"
#include "env/rules/rules.h"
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
  // Another seat's tile, given up straight after its kong's replacement.
  bool after_kong = false;
  bool last_discard = false;  // A discard made when no tile is left.
  // These are as the facts of the same names.
  bool first_turn = false;
  bool first_discard = false;
  bool last_copy = false;
  bool no_rival_wilds = false;
};

// Where a seat stands with the ready call. The numbers appear in observations.
enum class Declared : std::uint8_t {
  kNo,
  kDeclaring,  // Its discard is still to come.
  kAtDeal,
  kFirstTurn,
  kInPlay,
};

// What a room's tests may read of a seat, besides its tiles.
struct SeatSetting {
  Declared declared = Declared::kNo;
  std::uint8_t seat_wind = 1;  // From 0 for East, which deals.
  std::uint8_t round_wind = 0;
  bool fed_by_dealer = false;
  std::uint16_t streak = 1;
  std::uint8_t wilds_discarded = 0;
  std::uint8_t main_jing_discarded = 0;
  std::uint8_t second_jing_discarded = 0;
};

struct Win {
  TileBag hand;  // The concealed tiles without the winning one.
  Melds melds;
  KindSet wild_kinds = 0;
  Tile tile = kNoTile;
  WinWay way;
  KindSet void_kinds = 0;  // The void suit; none if it is not known.
  SeatSetting setting = {};
};

// What zui score. A table of patterns has its own rows instead.
enum class Item : std::uint8_t {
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
  kSevenPairs,
  kHeavenly,
  kReplacement,
};
inline constexpr int kItems = static_cast<int>(Item::kReplacement) + 1;

// The name of each item that some win could score under these rules.
std::vector<std::string> PossibleItems(const Rules& rules);

// One of the groups that the concealed tiles of a winning hand fall into.
struct Group {
  enum Shape : std::uint8_t { kPair, kTriplet, kRun, kHonourRun };

  Shape shape = kPair;
  Tile tile = 0;  // A run's name.

  bool is_run() const { return shape >= kRun; }
  int size() const { return shape == kPair ? 2 : 3; }
  Tile operator[](int i) const {
    if (shape == kHonourRun) return NthSetBit(RunNamed(tile), i);
    return tile + (shape == kRun ? i : 0);
  }
  KindSet kinds() const {
    if (shape == kHonourRun) return RunNamed(tile);
    return shape == kRun ? RunKinds(Kind(tile)) : Kind(tile);
  }
};
using Groups = SmallVector<Group, 7>;

struct ScoredItem {
  std::string_view name;
  std::string_view label;  // Chinese, in the presets.
  int value = 0;

  bool operator==(const ScoredItem&) const = default;
};
using ScoredItems = SmallVector<ScoredItem, kMaxPatterns>;

// Chinese Official's, dearest first, each as often as it scores.
using FanList = SmallVector<Fan, 23>;

// A win's value on its best reading. It points into its room.
struct Score {
  // Those worth something. A multiplier is listed as the points that it adds.
  ScoredItems Items() const;

  // Whether the hand is complete and passes the room's conditions.
  bool wins = false;
  int value = 0;
  // The items combined, before the cap: in fan where the room counts fan, and
  // otherwise in points.
  int count = 0;
  // The concealed tiles, with each wild tile as what it stands for. `singles`
  // are those of a rare shape that are in no group.
  Groups groups;
  KindSet singles = 0;

  std::array<int, kItems> zui = {};
  FanList fans = {};
  const PatternTable* table = nullptr;  // Null for a scorer in code.
  // With such a scorer, only where the room's rows need them.
  Facts facts = {};
  // For a complete hand that does not win: a condition that it fails.
  const TestRow* unmet = nullptr;
  bool is_short = false;  // Or else that its `count` is below the minimum.

  int& operator[](Item item) { return zui[static_cast<int>(item)]; }
  int operator[](Item item) const { return zui[static_cast<int>(item)]; }
};

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_WIN_H_
