// What one payer owes for a win of a given value, before bonus tiles and base
// points.

#ifndef ZIMO_ENV_SCORING_WIN_PAYMENT_H_
#define ZIMO_ENV_SCORING_WIN_PAYMENT_H_

#include "env/rules/rules.h"

namespace zimo {

// `with_dealer` says that the payer or the winner deals. Look-ahead passes
// expected values, so the number type is free.
template <typename Number>
Number WinPayment(const Rules& rules, Number value, bool self_draw,
                  bool with_dealer, int streak) {
  if (!with_dealer) return value;
  if (rules.dealer_doubles) value *= 2;
  if (!rules.streak_bonus) return value;
  return value +
         static_cast<Number>(streak * (self_draw ? rules.streak_self_draw
                                                 : rules.streak_discard));
}

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_WIN_PAYMENT_H_
