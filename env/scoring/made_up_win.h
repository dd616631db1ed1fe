// A win that could happen in a room, made from a list of numbers. Changing one
// number changes one part of it, such as a set or the way that it was won, so a
// search can climb toward a win of some sort.

#ifndef ZIMO_ENV_SCORING_MADE_UP_WIN_H_
#define ZIMO_ENV_SCORING_MADE_UP_WIN_H_

#include <array>
#include <cstdint>
#include <optional>

#include "env/room.h"
#include "env/rules/facts.h"
#include "env/scoring/win.h"

namespace zimo {

using WinGenes = std::array<std::uint16_t, 64>;

struct MadeUpWin {
  Win win;      // Complete, but perhaps short of the room's conditions.
  Facts payer;  // Of some seat that might pay for it.
  int hits = 0;
};

// Nothing if the numbers ask for what cannot be, such as a fifth copy.
std::optional<MadeUpWin> MakeUpWin(const Room& room, const WinGenes& genes);

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_MADE_UP_WIN_H_
