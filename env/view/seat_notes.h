// What rooms with rare rules remember of each seat, all of it public. Snapshots
// in JSON and in C follow from the one list here.

#ifndef ZIMO_ENV_VIEW_SEAT_NOTES_H_
#define ZIMO_ENV_VIEW_SEAT_NOTES_H_

#include <cstdint>

#include "base/small_vector.h"
#include "env/meld.h"
#include "env/scoring/win.h"
#include "env/tile.h"

namespace zimo {

// A set of kinds, as a type that is told apart from a number.
struct KindsNote {
  KindSet kinds = 0;

  bool operator==(const KindsNote&) const = default;
};
using ChowedTiles = SmallVector<Tile, kSetsInHand>;

// NOTE(type, name), and docs/formats.md says what each means.
#define ZIMO_SEAT_NOTES(NOTE)     \
  NOTE(KindsNote, first_discards) \
  NOTE(KindsNote, first_claims)   \
  NOTE(KindsNote, added_kongs)    \
  NOTE(KindsNote, late_kongs)     \
  NOTE(int, purse)                \
  NOTE(int, wall_left)            \
  NOTE(ChowedTiles, chowed)       \
  NOTE(Declared, declared)

struct SeatNotes {
  // Whether its hand is fixed by the ready call.
  bool has_declared() const { return declared > Declared::kDeclaring; }

  // NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration.
#define ZIMO_DECLARE_NOTE(Type, name) Type name = {};
  ZIMO_SEAT_NOTES(ZIMO_DECLARE_NOTE)
#undef ZIMO_DECLARE_NOTE
};

}  // namespace zimo

#endif  // ZIMO_ENV_VIEW_SEAT_NOTES_H_
