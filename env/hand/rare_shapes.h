// The winning shapes other than sets and seven pairs. Each is one row of
// RareShapes(), from which follow the test for a win, distances and hints, the
// readings that are scored, and the word for a room's tests.

#ifndef ZIMO_ENV_HAND_RARE_SHAPES_H_
#define ZIMO_ENV_HAND_RARE_SHAPES_H_

#include <functional>
#include <span>

#include "env/hand/hand.h"
#include "env/room.h"
#include "env/rules/facts.h"
#include "env/rules/rules.h"
#include "env/tile_bag.h"

namespace zimo {

// One way to have a shape: exactly these tiles, and then ordinary groups.
struct ShapeTarget {
  TileBag tiles;
  int sets = 0;
  int pairs = 0;
};
// Pass a std::ref, which never allocates.
using TargetVisitor = std::function<void(const ShapeTarget&)>;

struct RareShape {
  Fact fact;
  // Whether its tiles can be loose without all being terminals or honours.
  // If so, HandOutline::MayBeScattered must let them through.
  bool scattered;
  bool (*allowed)(const Rules& rules);
  // It may give Distance{} for a hand that is further than `farthest`.
  Distance (*distance)(const Room& room, const Hand& hand, int farthest);
  // For a complete hand: every target that its wild tiles could make, and
  // perhaps others.
  void (*targets)(const Rules& rules, const Hand& hand,
                  const TargetVisitor& visit);
};

inline constexpr int kMostRareShapes = 8;
std::span<const RareShape> RareShapes();

// To the nearest of those that the room allows. `farthest` is as above.
Distance RareShapeDistance(const Room& room, const Hand& hand,
                           int farthest = Distance::kNever);

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_RARE_SHAPES_H_
