// The action space, version 1, which all rules share.
//
//     0-33  discard, by tile        102-122  chow, by lowest tile: 1m-7m,
//    34-67  kong, by tile                    1p-7p, 1s-7s
//   68-101  pung, by tile               123  win
//                                       124  pass

#ifndef ZIMO_ENV_ACTION_H_
#define ZIMO_ENV_ACTION_H_

#include <bit>
#include <cstdint>
#include <cstring>

#include "base/bits.h"
#include "base/random.h"
#include "env/tile.h"

namespace zimo {

inline constexpr int kActionVersion = 1;
inline constexpr int kActions = 125;
// Fourteen different discards and a win are the most that can be legal.
inline constexpr int kMaxLegalActions = 15;

enum class ActionKind : std::uint8_t {
  kDiscard,
  kKong,
  kPung,
  kChow,
  kWin,
  kPass,
};
inline constexpr int kActionKinds = 6;

class Action {
 public:
  constexpr Action() = default;
  // `id` is from 0 to kActions - 1.
  constexpr explicit Action(int id) : id_(static_cast<std::uint8_t>(id)) {}

  static constexpr Action Discard(Tile tile) { return Action(tile); }
  static constexpr Action Kong(Tile tile) { return Action(kKongs + tile); }
  static constexpr Action Pung(Tile tile) { return Action(kPungs + tile); }
  static constexpr Action Chow(Tile lowest) {
    return Action(kChows + kRunsInSuit * GroupOf(lowest) + RankOf(lowest));
  }
  static constexpr Action Win() { return Action(kWin); }
  static constexpr Action Pass() { return Action(kPass); }

  constexpr int id() const { return id_; }

  constexpr ActionKind kind() const {
    return static_cast<ActionKind>((id_ >= kKongs) + (id_ >= kPungs) +
                                   (id_ >= kChows) + (id_ >= kWin) +
                                   (id_ >= kPass));
  }

  // kNoTile for a win or a pass.
  constexpr Tile tile() const {
    if (id_ < kKongs) return id_;
    if (id_ < kChows) return id_ % kKinds;
    if (id_ >= kWin) return kNoTile;
    const int run = id_ - kChows;
    return run / kRunsInSuit * kRanks + run % kRunsInSuit;
  }

  constexpr bool operator==(const Action&) const = default;

 private:
  static constexpr int kRunsInSuit = 7;
  static constexpr int kKongs = kKinds;
  static constexpr int kPungs = 2 * kKinds;
  static constexpr int kChows = 3 * kKinds;
  static constexpr int kWin = kChows + kSuits * kRunsInSuit;
  static constexpr int kPass = kWin + 1;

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

  bool empty() const { return (low_ | high_) == 0; }
  int size() const { return std::popcount(low_) + std::popcount(high_); }
  KindSet discards() const { return low_ & kAllKinds; }
  KindSet kongs() const {
    return (low_ >> kKinds | high_ << (64 - kKinds)) & kAllKinds;
  }

  bool Has(Action action) const {
    return (((action.id() < 64 ? low_ : high_) >> (action.id() % 64)) & 1) != 0;
  }
  void Add(Action action) {
    (action.id() < 64 ? low_ : high_) |= std::uint64_t{1} << (action.id() % 64);
  }

  // Uniform over a set that is not empty.
  Action Sample(Random& random) const {
    const int nth = random.Below(size());
    const int in_low = std::popcount(low_);
    const bool high = nth >= in_low;
    return Action(NthSetBit(high ? high_ : low_, high ? nth - in_low : nth) +
                  (high ? 64 : 0));
  }

  // Writes kActions bytes, 1 for each member and 0 for the rest.
  void WriteMask(std::uint8_t* mask) const {
    const auto write = [mask](int at, std::uint64_t bits) {
      const std::uint64_t bytes = SpreadToBytes(bits);
      std::memcpy(mask + at, &bytes, sizeof(bytes));
    };
#pragma GCC unroll 8
    for (int at = 0; at < 64; at += 8) write(at, low_ >> at);
#pragma GCC unroll 7
    for (int at = 0; at < 56; at += 8) write(64 + at, high_ >> at);
    write(kActions - 8, high_ >> (kActions - 8 - 64));
  }

  ActionSet begin() const { return *this; }
  static ActionSet end() { return {}; }
  Action operator*() const {
    return Action(low_ != 0 ? std::countr_zero(low_)
                            : 64 + std::countr_zero(high_));
  }
  void operator++() {
    if (low_ != 0) {
      low_ &= low_ - 1;
    } else {
      high_ &= high_ - 1;
    }
  }
  bool operator==(const ActionSet&) const = default;

 private:
  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

}  // namespace zimo

#endif  // ZIMO_ENV_ACTION_H_
