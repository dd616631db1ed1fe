// Simple ways to play, which between them reach every part of a hand.

#ifndef ZIMO_TESTS_SUPPORT_PLAY_H_
#define ZIMO_TESTS_SUPPORT_PLAY_H_

#include <cstdint>

#include "base/random.h"
#include "env/action.h"
#include "env/view/seat_view.h"

namespace zimo {

enum class Style : std::uint8_t {
  kRandom,
  // Discards toward a win, makes every kong and half the other calls.
  kEager,
  // The same, but declines most wins, so that ready hands meet the last tiles
  // and the kongs of others.
  kPatient,
};
inline constexpr int kStyles = 3;

Action ChooseAction(const SeatView& view, Style style, Random& random);

}  // namespace zimo

#endif  // ZIMO_TESTS_SUPPORT_PLAY_H_
