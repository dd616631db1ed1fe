// Roughly what a room pays for a few fixed sorts of hand. The frozen `features`
// encoder guesses by these, and `planner` prices other seats' wins by them.

#ifndef ZIMO_ENV_RULES_VALUE_GUIDE_H_
#define ZIMO_ENV_RULES_VALUE_GUIDE_H_

#include "env/rules/pattern_table.h"
#include "env/rules/rules.h"

namespace zimo {

// A field of 0 is something that the room does not pay for.
struct ValueGuide {
  // Whole values.
  float plain = 0;
  float usual = 0;  // Of a win about which nothing is known.
  float robbed_kong = 0;
  float all_pungs = 0;
  float rare_shapes = 0;  // The dearest.

  // What each adds to a plain win.
  float seven_pairs = 0;
  float pure_suit = 0;
  float half_suit = 0;
  float no_terminals = 0;
  float sea = 0;
  float self_draw = 0;
  bool self_draw_needs_twin = false;

  // A self-drawn win worth less than this is worth as much on a discard.
  int self_draw_matters_from = 0;
};

ValueGuide MakeValueGuide(const Rules& rules, const PatternTable& table);

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_VALUE_GUIDE_H_
