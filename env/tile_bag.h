// Up to four tiles of each kind, kept as the sets of kinds held at least once,
// twice, three and four times. Most questions about a hand are then a few bit
// operations.

#ifndef ZIMO_ENV_TILE_BAG_H_
#define ZIMO_ENV_TILE_BAG_H_

#include <array>

#include "base/bits.h"
#include "env/tile.h"

namespace zimo {

class TileBag {
 public:
  // Every copy of the given kinds.
  static TileBag AllOf(KindSet kinds) {
    TileBag bag;
    bag.layers_.fill(kinds);
    return bag;
  }
  static TileBag OneOfEach(KindSet kinds) {
    TileBag bag;
    bag.layers_[0] = kinds;
    return bag;
  }

  // `copies` is from 1 to 4.
  KindSet AtLeast(int copies) const { return layers_[copies - 1]; }
  KindSet kinds() const { return layers_[0]; }
  KindSet OddKinds() const {
    return layers_[0] ^ layers_[1] ^ layers_[2] ^ layers_[3];
  }

  int Count(Tile tile) const {
    return Contains(layers_[0], tile) + Contains(layers_[1], tile) +
           Contains(layers_[2], tile) + Contains(layers_[3], tile);
  }
  int CountIn(KindSet kinds) const {
    return CountKinds(layers_[0] & kinds) + CountKinds(layers_[1] & kinds) +
           CountKinds(layers_[2] & kinds) + CountKinds(layers_[3] & kinds);
  }
  int size() const { return CountIn(kAllKinds); }
  // The size of `*this - other`.
  int CountBeyond(const TileBag& other) const {
    return CountKinds(layers_[0] & ~other.layers_[0]) +
           CountKinds(layers_[1] & ~other.layers_[1]) +
           CountKinds(layers_[2] & ~other.layers_[2]) +
           CountKinds(layers_[3] & ~other.layers_[3]);
  }

  // Pushes every tile onto `list`: one of each kind, then the second copies,
  // and so on.
  template <typename List>
  void AppendTo(List& list) const {
    for (const KindSet layer : layers_) {
      for (const Tile tile : SetBits(layer)) list.push_back(tile);
    }
  }

  // Adds one of each kind. A fifth copy is dropped.
  void AddKinds(KindSet kinds) {
    layers_[3] |= layers_[2] & kinds;
    layers_[2] |= layers_[1] & kinds;
    layers_[1] |= layers_[0] & kinds;
    layers_[0] |= kinds;
  }
  // Removes one of each kind, where there is one.
  void RemoveKinds(KindSet kinds) {
    layers_[0] &= layers_[1] | ~kinds;
    layers_[1] &= layers_[2] | ~kinds;
    layers_[2] &= layers_[3] | ~kinds;
    layers_[3] &= ~kinds;
  }
  void Add(Tile tile) { AddKinds(Kind(tile)); }
  void Remove(Tile tile) { RemoveKinds(Kind(tile)); }

  TileBag With(Tile tile) const {
    TileBag bag = *this;
    bag.Add(tile);
    return bag;
  }
  TileBag Without(Tile tile) const {
    TileBag bag = *this;
    bag.Remove(tile);
    return bag;
  }
  TileBag Only(KindSet kinds) const {
    TileBag bag;
    bag.layers_ = {layers_[0] & kinds, layers_[1] & kinds, layers_[2] & kinds,
                   layers_[3] & kinds};
    return bag;
  }
  // The copies of the given kinds that are not in this bag.
  TileBag Complement(KindSet kinds) const {
    TileBag bag;
    bag.layers_ = {kinds & ~layers_[3], kinds & ~layers_[2],
                   kinds & ~layers_[1], kinds & ~layers_[0]};
    return bag;
  }

  TileBag& operator+=(const TileBag& other) {
    AddKinds(other.layers_[0]);
    AddKinds(other.layers_[1]);
    AddKinds(other.layers_[2]);
    AddKinds(other.layers_[3]);
    return *this;
  }
  TileBag& operator-=(const TileBag& other) {
    RemoveKinds(other.layers_[0]);
    RemoveKinds(other.layers_[1]);
    RemoveKinds(other.layers_[2]);
    RemoveKinds(other.layers_[3]);
    return *this;
  }
  friend TileBag operator+(TileBag a, const TileBag& b) { return a += b; }
  // The fewest tiles that hold both.
  friend TileBag operator|(TileBag a, const TileBag& b) {
    for (int layer = 0; layer < kCopies; ++layer) {
      a.layers_[layer] |= b.layers_[layer];
    }
    return a;
  }
  friend TileBag operator-(TileBag a, const TileBag& b) { return a -= b; }
  bool operator==(const TileBag&) const = default;

 private:
  std::array<KindSet, kCopies> layers_ = {};
};

}  // namespace zimo

#endif  // ZIMO_ENV_TILE_BAG_H_
