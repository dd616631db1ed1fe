// Tile kinds, and sets of kinds as bit masks.

#ifndef ZIMO_ENV_TILE_H_
#define ZIMO_ENV_TILE_H_

#include <bit>
#include <cstdint>

namespace zimo {

// 0-8 are 1m-9m, 9-17 are 1p-9p, 18-26 are 1s-9s and 27-33 are E S W N C F P.
using Tile = std::uint8_t;
inline constexpr Tile kNoTile = 0xFF;

inline constexpr int kKinds = 34;
inline constexpr int kCopies = 4;
inline constexpr int kMaxTiles = kKinds * kCopies;
inline constexpr int kSuits = 3;
inline constexpr int kRanks = 9;
inline constexpr int kRunsInSuit = kRanks - 2;
inline constexpr Tile kEast = 27;
inline constexpr Tile kRedDragon = 31;

// The three suits and the honours are the four groups.
inline constexpr int kGroups = 4;

constexpr int GroupOf(Tile tile) { return tile / kRanks; }
// From 0: the rank of 1m, and of E, is 0.
constexpr int RankOf(Tile tile) { return tile % kRanks; }
constexpr bool IsHonour(Tile tile) { return tile >= kEast; }

// What rooms that price a tile by its rank count it as: 1 to 9, and an
// honour 10.
constexpr int RankValue(Tile tile) {
  return IsHonour(tile) ? kRanks + 1 : RankOf(tile) + 1;
}

// Bit t stands for kind t.
using KindSet = std::uint64_t;

constexpr KindSet Kind(Tile tile) { return KindSet{1} << tile; }
constexpr bool Contains(KindSet kinds, Tile tile) {
  return ((kinds >> tile) & 1) != 0;
}
constexpr int CountKinds(KindSet kinds) { return std::popcount(kinds); }

inline constexpr KindSet kAllKinds = Kind(kKinds) - 1;
inline constexpr KindSet kSuitKinds = Kind(kEast) - 1;
inline constexpr KindSet kHonourKinds = kAllKinds & ~kSuitKinds;

constexpr KindSet GroupKinds(int group) {
  return (KindSet{0x1FF} << (kRanks * group)) & kAllKinds;
}
// One group's part of a set, as nine bits by rank.
constexpr unsigned RanksIn(KindSet kinds, int group) {
  return (kinds >> (kRanks * group)) & 0x1FF;
}
// The given ranks, as nine bits, in every suit.
constexpr KindSet InEverySuit(unsigned ranks) {
  return KindSet{ranks} * (Kind(0) | Kind(kRanks) | Kind(2 * kRanks));
}

inline constexpr KindSet kTerminalKinds = InEverySuit(0x101);
inline constexpr KindSet kOrphanKinds = kTerminalKinds | kHonourKinds;
inline constexpr KindSet k258Kinds = InEverySuit(0x092);
inline constexpr KindSet kWindKinds = Kind(kRedDragon) - Kind(kEast);
inline constexpr KindSet kDragonKinds = kHonourKinds & ~kWindKinds;
inline constexpr KindSet kRunStarts = InEverySuit(0x07F);

// The kinds `steps` ranks above or below some member, within its suit.
constexpr KindSet Above(KindSet kinds, int steps = 1) {
  return (kinds & InEverySuit(0x1FF >> steps)) << steps;
}
constexpr KindSet Below(KindSet kinds, int steps = 1) {
  return (kinds >> steps) & InEverySuit(0x1FF >> steps);
}

// Whether no two are within two ranks of each other.
constexpr bool IsSpacedOut(KindSet kinds) {
  return (kinds & (Above(kinds) | Above(kinds, 2))) == 0;
}

// The lowest kinds of the runs that lie wholly in `kinds`.
constexpr KindSet RunsIn(KindSet kinds) {
  return kinds & (kinds >> 1) & (kinds >> 2) & kRunStarts;
}
// All three kinds of each run that starts in `starts`.
constexpr KindSet RunKinds(KindSet starts) {
  return starts | starts << 1 | starts << 2;
}
// The lowest kinds of those runs in `kinds` that hold `tile`.
constexpr KindSet RunsThrough(Tile tile, KindSet kinds) {
  return RunsIn(kinds) & (Kind(tile) | Kind(tile) >> 1 | Kind(tile) >> 2);
}
// Where honours make runs, one of winds is named by the wind that it lacks, and
// that of the dragons by the red one. A suit's run is named by its lowest tile.
inline constexpr KindSet kHonourRunNames = kWindKinds | Kind(kRedDragon);
constexpr KindSet RunNamed(Tile name) {
  return Contains(kWindKinds, name) ? kWindKinds & ~Kind(name)
                                    : RunKinds(Kind(name));
}
// The names of the honours' runs that hold `tile` and lie wholly in `kinds`.
constexpr KindSet HonourRunsThrough(Tile tile, KindSet kinds) {
  KindSet names = 0;
  for (Tile name = kEast; name <= kRedDragon; ++name) {
    const KindSet run = RunNamed(name);
    if (Contains(run, tile) && (run & ~kinds) == 0) names |= Kind(name);
  }
  return names;
}

// The kinds that make a run with two members of `kinds`.
constexpr KindSet RunPartners(KindSet kinds) {
  return (Above(kinds) & Above(kinds, 2)) | (Above(kinds) & Below(kinds)) |
         (Below(kinds) & Below(kinds, 2));
}

// How many of the three suits have a member of `kinds`.
constexpr int CountSuits(KindSet kinds) {
  return (RanksIn(kinds, 0) != 0) + (RanksIn(kinds, 1) != 0) +
         (RanksIn(kinds, 2) != 0);
}

// Seats are numbered in order of play.
using Seat = std::uint8_t;
inline constexpr Seat kNobody = 0xFF;
inline constexpr int kMaxPlayers = 4;

// What a seat holds between its turns, counting each meld as three.
inline constexpr int kDealtTiles = 13;

// The discards that a table can hold, shared evenly among its seats.
inline constexpr int kRiverBytes = 128;

}  // namespace zimo

#endif  // ZIMO_ENV_TILE_H_
