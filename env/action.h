// The action space, version 1, which all rules share.
//
//     0-33  discard, by tile        102-122  chow, by lowest tile: 1m-7m,
//    34-67  kong, by tile                    1p-7p, 1s-7s
//   68-101  pung, by tile               123  win
//                                       124  pass
//
// Rooms with opening choices have thirty more:
//
//   125-127  void, by suit         128-154  give, by suit tile
//
// And those with a ready call or runs of honours have these too:
//
//       155  ready                 156-160  chow of honours, by the run's name

#ifndef ZIMO_ENV_ACTION_H_
#define ZIMO_ENV_ACTION_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "base/bits.h"
#include "base/byte_vector.h"
#include "base/random.h"
#include "base/wide_bytes.h"
#include "env/tile.h"

namespace zimo {

inline constexpr int kActionVersion = 1;
inline constexpr int kActions = 125;
// With the opening choices, and with every action. ActionCount(rules) says
// which of the three a room has.
inline constexpr int kActionsWithOpening = 155;
inline constexpr int kMaxActions = 161;
// Fourteen different discards, a win and the ready call are the most that any
// room can offer at once.
inline constexpr int kMaxLegalActions = 16;

enum class ActionKind : std::uint8_t {
  kDiscard,
  kKong,
  kPung,
  kChow,
  kWin,
  kPass,
  kVoid,
  kGive,
  kReady,
};
// Those that every room has.
inline constexpr int kActionKinds = 6;

// Actions of one kind, numbered in the order of their tiles.
struct ActionBlock {
  ActionKind kind;
  std::string_view word;
  int c_code;     // As in the C library's header.
  KindSet tiles;  // None for an action that names no tile.
};

// In the order of their numbers. Text, JSON and C all follow from this table.
// The first block of each kind has the kind's place in it.
inline constexpr auto kActionBlocks = std::to_array<ActionBlock>({
    {ActionKind::kDiscard, "discard", 1, kAllKinds},
    {ActionKind::kKong, "kong", 4, kAllKinds},
    {ActionKind::kPung, "pung", 3, kAllKinds},
    {ActionKind::kChow, "chow", 2, kRunStarts},
    {ActionKind::kWin, "win", 6, 0},
    {ActionKind::kPass, "pass", 7, 0},
    {ActionKind::kVoid, "void", 8, InEverySuit(1)},
    {ActionKind::kGive, "give", 9, kSuitKinds},
    {ActionKind::kReady, "ready", 10, 0},
    {ActionKind::kChow, "chow", 2, kHonourRunNames},
});

constexpr const ActionBlock& BlockOf(ActionKind kind) {
  return kActionBlocks[static_cast<int>(kind)];
}

class Action {
 public:
  constexpr Action() = default;
  // `id` is from 0 to kMaxActions - 1.
  constexpr explicit Action(int id) : id_(static_cast<std::uint8_t>(id)) {}

  static constexpr Action Discard(Tile tile) { return Action(tile); }
  static constexpr Action Kong(Tile tile) { return Action(kKongs + tile); }
  static constexpr Action Pung(Tile tile) { return Action(kPungs + tile); }
  // By the run's name, which in a suit is its lowest tile.
  static constexpr Action Chow(Tile run) {
    return Action(RankOf(run) + (IsHonour(run)
                                     ? kHonourChows
                                     : kChows + kRunsInSuit * GroupOf(run)));
  }
  static constexpr Action Win() { return Action(kWin); }
  static constexpr Action Pass() { return Action(kPass); }
  static constexpr Action Void(int suit) { return Action(kVoids + suit); }
  static constexpr Action Give(Tile tile) { return Action(kGives + tile); }
  static constexpr Action Ready() { return Action(kReady); }

  // The one of that kind() and tile(), if there is one.
  static constexpr std::optional<Action> Find(ActionKind kind, Tile tile) {
    int first = 0;
    for (const ActionBlock& block : kActionBlocks) {
      if (block.kind == kind && block.tiles == 0) return Action(first);
      if (block.kind == kind && tile < kKinds && Contains(block.tiles, tile)) {
        return Action(first + CountKinds(block.tiles & (Kind(tile) - 1)));
      }
      first += std::max(CountKinds(block.tiles), 1);
    }
    return std::nullopt;
  }

  constexpr int id() const { return id_; }
  constexpr ActionKind kind() const { return kMeanings[id_].kind; }
  // kNoTile if it names none. For a void suit, its 1.
  constexpr Tile tile() const { return kMeanings[id_].tile; }

  constexpr bool operator==(const Action&) const = default;

 private:
  static constexpr int kKongs = kKinds;
  static constexpr int kPungs = 2 * kKinds;
  static constexpr int kChows = 3 * kKinds;
  static constexpr int kWin = kChows + kSuits * kRunsInSuit;
  static constexpr int kPass = kWin + 1;
  static constexpr int kVoids = kPass + 1;
  static constexpr int kGives = kVoids + kSuits;
  static constexpr int kReady = kActionsWithOpening;
  static constexpr int kHonourChows = kReady + 1;

  struct Meaning {
    ActionKind kind;
    Tile tile;
  };
  static constexpr auto kMeanings = [] {
    std::array<Meaning, kMaxActions> meanings = {};
    auto next = meanings.begin();
    for (const ActionBlock& block : kActionBlocks) {
      if (block.tiles == 0) *next++ = {block.kind, kNoTile};
      for (Tile tile = 0; tile < kKinds; ++tile) {
        if (Contains(block.tiles, tile)) *next++ = {block.kind, tile};
      }
    }
    return meanings;
  }();

  std::uint8_t id_ = kPass;
};

// A set of actions, which iterates in action order.
class ActionSet {
 public:
  constexpr ActionSet() = default;
  static ActionSet Discards(KindSet kinds) {
    ActionSet set;
    set.low_ = kinds;
    return set;
  }

  static ActionSet Kongs(KindSet kinds) {
    ActionSet set;
    set.low_ = kinds << kKinds;
    set.high_ = kinds >> (64 - kKinds);
    return set;
  }

  static ActionSet Gives(KindSet kinds) {
    ActionSet set;
    set.top_ = kinds & kSuitKinds;
    return set;
  }

  // Choosing among values, and not among the words' addresses, lets a set that
  // is being built stay in registers.
  static ActionSet Only(Action action) {
    const int word = action.id() / 64;
    const std::uint64_t bit = std::uint64_t{1} << (action.id() % 64);
    ActionSet set;
    set.low_ = word == 0 ? bit : 0;
    set.high_ = word == 1 ? bit : 0;
    set.top_ = word == 2 ? bit : 0;
    return set;
  }

  bool empty() const { return (low_ | high_ | top_) == 0; }
  int size() const {
    return std::popcount(low_) + std::popcount(high_) + std::popcount(top_);
  }
  KindSet gives() const { return top_ & kSuitKinds; }
  KindSet discards() const { return low_ & kAllKinds; }
  KindSet kongs() const {
    return (low_ >> kKinds | high_ << (64 - kKinds)) & kAllKinds;
  }
  KindSet pungs() const { return (high_ >> (2 * kKinds - 64)) & kAllKinds; }
  // Those in the suits, by lowest tile.
  KindSet chows() const {
    const KindSet runs = high_ >> (3 * kKinds - 64);
    constexpr KindSet kInSuit = 0x7F;
    return (runs & kInSuit) | ((runs >> 7) & kInSuit) << kRanks |
           ((runs >> 14) & kInSuit) << (2 * kRanks);
  }

  void Remove(const ActionSet& other) {
    low_ &= ~other.low_;
    high_ &= ~other.high_;
    top_ &= ~other.top_;
  }

  bool Has(Action action) const {
    const std::array words = {low_, high_, top_};
    return ((words[action.id() / 64] >> (action.id() % 64)) & 1) != 0;
  }
  void Add(Action action) { *this |= Only(action); }
  ActionSet& operator|=(const ActionSet& other) {
    low_ |= other.low_;
    high_ |= other.high_;
    top_ |= other.top_;
    return *this;
  }

  // Uniform over a set that is not empty.
  Action Sample(Random& random) const {
    const int nth = random.Below(size());
    const int in_low = std::popcount(low_);
    if (top_ != 0) [[unlikely]] {
      const int before = in_low + std::popcount(high_);
      if (nth >= before) {
        return Action(kFirstOfTop + NthSetBit(top_, nth - before));
      }
    }
    // A mask, since the compiler would turn a choice into a branch.
    const int is_high = -int{nth >= in_low};
    const std::uint64_t word = low_ ^ ((low_ ^ high_) & std::int64_t{is_high});
    return Action(NthSetBit(word, nth - (in_low & is_high)) + (64 & is_high));
  }

  // Writes 1 for each member and 0 for the rest. `width` is some room's
  // ActionCount.
  template <int kLanes = kVectorLanes>
  void WriteMask(std::uint8_t* mask, int width = kActions) const {
    constexpr int kPiece = WideBytes<kLanes>::kBytes;
    const auto write = [mask](int at, std::uint64_t bits) {
      WriteBitsAsBytes<kLanes>(static_cast<std::uint32_t>(bits), mask + at);
    };
    write(0, low_);
    write(kPiece, low_ >> kPiece);
    write(64, high_);
    // The last piece starts early, so as not to run over the end.
    const int last = width - kPiece;
    if (width == kActions) return write(last, high_ >> (last - 64));
    const std::uint64_t rest = high_ >> kPiece | top_ << kPiece;
    write(64 + kPiece, rest);
    if (width == kActionsWithOpening) {
      return write(last, rest >> (last - 64 - kPiece));
    }
    write(kFirstOfTop, top_);
    write(last, top_ >> (last - kFirstOfTop));
  }

  ActionSet begin() const { return *this; }
  static ActionSet end() { return {}; }
  Action operator*() const {
    if (low_ != 0) return Action(std::countr_zero(low_));
    return Action(high_ != 0 ? 64 + std::countr_zero(high_)
                             : kFirstOfTop + std::countr_zero(top_));
  }
  void operator++() {
    if (low_ != 0) {
      low_ &= low_ - 1;
    } else if (high_ != 0) {
      high_ &= high_ - 1;
    } else {
      top_ &= top_ - 1;
    }
  }
  bool operator==(const ActionSet&) const = default;

 private:
  static constexpr int kFirstOfTop = 128;
  static_assert(Action::Give(0).id() == kFirstOfTop);

  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
  std::uint64_t top_ = 0;
};

}  // namespace zimo

#endif  // ZIMO_ENV_ACTION_H_
