// Declared sets, and the list of them in front of one seat.

#ifndef ZIMO_ENV_MELD_H_
#define ZIMO_ENV_MELD_H_

#include <array>
#include <cstdint>

#include "base/small_vector.h"
#include "env/tile.h"
#include "env/tile_bag.h"

namespace zimo {

// A complete hand is this many sets and a pair.
inline constexpr int kSetsInHand = 4;

// The numbers appear in observations.
enum class MeldKind : std::uint8_t {
  kNone = 0,
  kChow = 1,
  kPung = 2,
  kKong = 3,  // Direct or added.
  kConcealedKong = 4,
  kHiddenKong = 5,  // Another seat's concealed kong, face down. Its tile is 0.
};

struct Meld {
  MeldKind kind = MeldKind::kNone;
  Tile tile = 0;  // A chow's name: see RunNamed.
  // How many seats after the owner its feeder sits; 0 for none, or unknown.
  std::uint8_t fed_by = 0;

  bool IsKong() const { return kind >= MeldKind::kKong; }

  TileBag Tiles() const {
    TileBag tiles;
    if (kind == MeldKind::kHiddenKong) return tiles;
    if (kind == MeldKind::kChow) {
      tiles.AddKinds(RunNamed(tile));
      return tiles;
    }
    tiles = TileBag::AllOf(Kind(tile));
    return IsKong() ? tiles : tiles.Without(tile);
  }
};

class Melds {
 public:
  int size() const { return list_.size(); }
  bool empty() const { return list_.empty(); }
  const Meld* begin() const { return list_.begin(); }
  const Meld* end() const { return list_.end(); }
  const std::array<Meld, kSetsInHand>& slots() const { return list_.slots(); }

  KindSet pungs() const { return pungs_; }

  int Count(MeldKind kind) const {
    int count = 0;
    for (const Meld& meld : slots()) count += meld.kind == kind;
    return count;
  }

  TileBag Tiles() const {
    TileBag tiles;
    for (const Meld& meld : list_) tiles += meld.Tiles();
    return tiles;
  }

  void Add(Meld meld) {
    list_.push_back(meld);
    if (meld.kind == MeldKind::kPung) pungs_ |= Kind(meld.tile);
  }

  // The same melds with their concealed kongs face down.
  Melds WithKongsHidden() const {
    Melds shown = *this;
    for (Meld& meld : shown.list_) {
      if (meld.kind == MeldKind::kConcealedKong) meld = {MeldKind::kHiddenKong};
    }
    return shown;
  }

  void RaisePungToKong(Tile tile) {
    for (Meld& meld : list_) {
      if (meld.kind == MeldKind::kPung && meld.tile == tile) {
        meld.kind = MeldKind::kKong;
      }
    }
    pungs_ &= ~Kind(tile);
  }

 private:
  KindSet pungs_ = 0;
  SmallVector<Meld, kSetsInHand> list_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_MELD_H_
