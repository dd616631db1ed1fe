// What every seat can see: melds, discards, the wall's size, the tile on offer.

#ifndef ZIMO_ENV_VIEW_PUBLIC_STATE_H_
#define ZIMO_ENV_VIEW_PUBLIC_STATE_H_

#include <array>
#include <cstdint>
#include <span>

#include "env/meld.h"
#include "env/tile.h"
#include "env/tile_bag.h"

namespace zimo {

inline constexpr int kMaxStreak = 1000;

// One byte of a river. The encoding appears in observations.
class Discard {
 public:
  enum Source : std::uint8_t { kUnknown = 0, kFromHand = 1, kFromDraw = 2 };

  Discard() = default;
  Discard(Tile tile, Source source) : code_((tile + 1) | source << 6) {}

  Tile tile() const { return (code_ & 63) - 1; }
  Source source() const { return static_cast<Source>(code_ >> 6); }

 private:
  std::uint8_t code_ = 0;
};

// Each seat's unclaimed discards, oldest first.
class Rivers {
 public:
  // Shared evenly. Even with every call in its favour a seat discards at most
  // 28 of 32 with four players, 38 of 42 with three and 58 of 64 with two.
  static constexpr int kBytes = 128;

  explicit Rivers(int players = kMaxPlayers) : capacity_(kBytes / players) {}

  int capacity() const { return capacity_; }
  std::span<const Discard> operator[](Seat seat) const {
    return {&discards_[seat * capacity_], sizes_[seat]};
  }
  const std::array<std::uint8_t, kKinds>& Counts(Seat seat) const {
    return counts_[seat];
  }

  void Push(Seat seat, Discard discard) {
    discards_[seat * capacity_ + sizes_[seat]++] = discard;
    ++counts_[seat][discard.tile()];
  }
  void Pop(Seat seat) {
    Discard& last = discards_[seat * capacity_ + --sizes_[seat]];
    --counts_[seat][last.tile()];
    last = {};
  }

 private:
  std::uint8_t capacity_;
  std::array<std::uint8_t, kMaxPlayers> sizes_ = {};
  std::array<Discard, kBytes> discards_ = {};
  std::array<std::array<std::uint8_t, kKinds>, kMaxPlayers> counts_ = {};
};

// A tile that other seats may claim: a discard, or a kong's tile to rob.
struct Offer {
  Tile tile = kNoTile;
  Seat seat = 0;
  bool robbing = false;
};

struct PublicState {
  bool AnyMeld() const {
    return melds[0].size() + melds[1].size() + melds[2].size() +
               melds[3].size() >
           0;
  }

  // The discards, the melds, and a tile being added to a pung.
  TileBag face_up;
  KindSet wild_kinds = 0;
  std::uint16_t streak = 1;
  Seat dealer = 0;
  std::uint8_t tiles_left = 0;
  Offer offer;
  bool dealer_followed = false;
  Tile indicator = kNoTile;
  bool indicator_taken = false;
  Tile lower_indicator = kNoTile;
  std::uint8_t jing_roll = 0;  // 0 for none, or unknown.
  std::array<Melds, kMaxPlayers> melds;
  Rivers rivers;
};

// What only one seat knows.
struct PrivateState {
  TileBag tiles;        // Concealed, including `drawn`.
  KindSet no_pung = 0;  // Passed since the seat last drew.
  KindSet no_kong = 0;  // Punged in place of a direct kong.
  Tile drawn = kNoTile;
  bool replacement = false;  // `drawn` followed a kong or was the indicator.
};

}  // namespace zimo

#endif  // ZIMO_ENV_VIEW_PUBLIC_STATE_H_
