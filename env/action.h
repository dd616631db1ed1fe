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

#ifndef ZIMO_ENV_ACTION_H_
#define ZIMO_ENV_ACTION_H_

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>

#include "base/bits.h"
#include "base/byte_vector.h"
#include "base/random.h"
#include "env/tile.h"

namespace zimo {

inline constexpr int kActionVersion = 1;
inline constexpr int kActions = 125;
// With the opening choices. ActionCount(rules) says which a room has.
inline constexpr int kMaxActions = 155;
// Fourteen different discards and a win are the most that can be legal.
inline constexpr int kMaxLegalActions = 15;

enum class ActionKind : std::uint8_t {
  kDiscard,
  kKong,
  kPung,
  kChow,
  kWin,
  kPass,
  kVoid,
  kGive,
};
// Without the opening choices, and with them.
inline constexpr int kActionKinds = 6;
inline constexpr int kMaxActionKinds = 8;

class Action {
 public:
  constexpr Action() = default;
  // `id` is from 0 to kMaxActions - 1.
  constexpr explicit Action(int id) : id_(static_cast<std::uint8_t>(id)) {}

  static constexpr Action Discard(Tile tile) { return Action(tile); }
  static constexpr Action Kong(Tile tile) { return Action(kKongs + tile); }
  static constexpr Action Pung(Tile tile) { return Action(kPungs + tile); }
  static constexpr Action Chow(Tile lowest) {
    return Action(kChows + kRunsInSuit * GroupOf(lowest) + RankOf(lowest));
  }
  static constexpr Action Win() { return Action(kWin); }
  static constexpr Action Pass() { return Action(kPass); }
  static constexpr Action Void(int suit) { return Action(kVoids + suit); }
  static constexpr Action Give(Tile tile) { return Action(kGives + tile); }

  constexpr int id() const { return id_; }

  constexpr ActionKind kind() const {
    return static_cast<ActionKind>(
        (id_ >= kKongs) + (id_ >= kPungs) + (id_ >= kChows) + (id_ >= kWin) +
        (id_ >= kPass) + (id_ >= kVoids) + (id_ >= kGives));
  }

  // kNoTile for a win or a pass. For a void suit, its 1.
  constexpr Tile tile() const {
    if (id_ < kKongs) return id_;
    if (id_ < kChows) return id_ % kKinds;
    if (id_ >= kGives) return id_ - kGives;
    if (id_ >= kVoids) return (id_ - kVoids) * kRanks;
    if (id_ >= kWin) return kNoTile;
    const int run = id_ - kChows;
    return run / kRunsInSuit * kRanks + run % kRunsInSuit;
  }

  constexpr bool operator==(const Action&) const = default;

 private:
  static constexpr int kKongs = kKinds;
  static constexpr int kPungs = 2 * kKinds;
  static constexpr int kChows = 3 * kKinds;
  static constexpr int kWin = kChows + kSuits * kRunsInSuit;
  static constexpr int kPass = kWin + 1;
  static constexpr int kVoids = kPass + 1;
  static constexpr int kGives = kVoids + kSuits;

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
    set.gives_ = kinds & kSuitKinds;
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
    set.gives_ = word == 2 ? bit : 0;
    return set;
  }

  bool empty() const { return (low_ | high_ | gives_) == 0; }
  int size() const {
    return std::popcount(low_) + std::popcount(high_) +
           (gives_ == 0 ? 0 : std::popcount(gives_));
  }
  KindSet gives() const { return gives_; }
  KindSet discards() const { return low_ & kAllKinds; }
  KindSet kongs() const {
    return (low_ >> kKinds | high_ << (64 - kKinds)) & kAllKinds;
  }
  KindSet pungs() const { return (high_ >> (2 * kKinds - 64)) & kAllKinds; }
  // By lowest tile.
  KindSet chows() const {
    const KindSet runs = high_ >> (3 * kKinds - 64);
    constexpr KindSet kInSuit = 0x7F;
    return (runs & kInSuit) | ((runs >> 7) & kInSuit) << kRanks |
           ((runs >> 14) & kInSuit) << (2 * kRanks);
  }

  bool Has(Action action) const {
    const std::array words = {low_, high_, gives_};
    return ((words[action.id() / 64] >> (action.id() % 64)) & 1) != 0;
  }
  void Add(Action action) { *this |= Only(action); }
  ActionSet& operator|=(const ActionSet& other) {
    low_ |= other.low_;
    high_ |= other.high_;
    gives_ |= other.gives_;
    return *this;
  }

  // Uniform over a set that is not empty.
  Action Sample(Random& random) const {
    const int nth = random.Below(size());
    const int in_low = std::popcount(low_);
    if (gives_ != 0) [[unlikely]] {
      const int before = in_low + std::popcount(high_);
      if (nth >= before) return Action::Give(NthSetBit(gives_, nth - before));
    }
    const bool high = nth >= in_low;
    return Action(NthSetBit(high ? high_ : low_, high ? nth - in_low : nth) +
                  (high ? 64 : 0));
  }

  // Writes kActions bytes, 1 for each member and 0 for the rest.
  void WriteMask(std::uint8_t* mask) const {
    const auto words = std::bit_cast<ByteVector>(WordVector{low_, high_});
#pragma GCC unroll 7
    for (int at = 0; at + kVectorLanes < kActions; at += kVectorLanes) {
      StoreBytes(BitsAsBytes(words, at / 8), mask + at);
    }
    constexpr int kLast = kActions - kVectorLanes;
    StoreBytes(BitsAsBytes(BytesOf(high_ >> (kLast - 64)), 0), mask + kLast);
  }

  // The same for masks of `width` bytes, which is kActions or kMaxActions.
  void WriteMask(std::uint8_t* mask, int width) const {
    WriteMask(mask);
    if (width == kActions) return;
    const std::uint64_t opening = high_ >> (kActions - 64) | gives_ << kSuits;
    for (const int at : {0, kMaxActions - kActions - kVectorLanes}) {
      StoreBytes(BitsAsBytes(BytesOf(opening >> at), 0), mask + kActions + at);
    }
  }

  ActionSet begin() const { return *this; }
  static ActionSet end() { return {}; }
  Action operator*() const {
    if (low_ != 0) return Action(std::countr_zero(low_));
    return Action(high_ != 0 ? 64 + std::countr_zero(high_)
                             : kFirstGive + std::countr_zero(gives_));
  }
  void operator++() {
    if (low_ != 0) {
      low_ &= low_ - 1;
    } else if (high_ != 0) {
      high_ &= high_ - 1;
    } else {
      gives_ &= gives_ - 1;
    }
  }
  bool operator==(const ActionSet&) const = default;

 private:
  static constexpr int kFirstGive = 128;
  static_assert(Action::Give(0).id() == kFirstGive);

  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
  std::uint64_t gives_ = 0;
};

}  // namespace zimo

#endif  // ZIMO_ENV_ACTION_H_
