// What one seat pays for a win, before base points. A share starts at the win's
// value, goes through the room's payment rows in order, and is then raised by
// the bonus tiles.

#ifndef ZIMO_ENV_RULES_SHARE_H_
#define ZIMO_ENV_RULES_SHARE_H_

#include "env/rules/compiled_rows.h"
#include "env/rules/rules.h"
#include "env/rules/working.h"

namespace zimo {

// A share stops here, before bonus tiles and base points, so that no score
// overflows. Only a room's own rows can reach it.
inline constexpr Points kMaxShare = Points{1} << 27;

// What the bonus tiles do to a payment: it is multiplied, and then added to.
template <typename Number>
struct Bonus {
  Number hits = 0;
  Number factor = 1;
  Number extra = 0;
};

template <typename Number>
Bonus<Number> BonusOf(const Rules& rules, int hits) {
  const auto number = [](int value) { return static_cast<Number>(value); };
  switch (rules.bonus_effect) {
    case BonusEffect::kAdd:
      return {number(hits), 1, number(hits * rules.bonus_points)};
    case BonusEffect::kDouble:
      return {number(hits), number(1 << hits), 0};
    default:
      return {number(hits), number(1 + hits), 0};
  }
}

template <typename Number>
Number ShareOf(const Rules& rules, const CompiledRows& rows, const Facts& win,
               const Facts& payer, Number value,
               const Bonus<Number>& bonus = {}, Working* working = nullptr) {
  Amount<Number> amount(value, working);
  for (const CompiledPayment& row : rows.payments) {
    if (!row.test.Passes(win, payer)) continue;
    const StepName step = {row.name, row.label};
    const int repeats = row.repeats ? row.repeats->In(win, payer) : 1;
    if (row.times == 0) {
      amount.State(step, static_cast<Number>(row.plus) * repeats);
    } else {
      for (int i = 0; row.times > 1 && i < repeats &&
                      amount.total() < static_cast<Number>(kMaxShare);
           ++i) {
        amount.Times(step, row.times);
      }
      amount.Plus(step, row.plus * repeats);
    }
    amount.AtMost(step, row.most > 0 ? row.most : kMaxShare);
  }
  if (rules.bonus_tiles > 0 && rows.bonus_when.Passes(win, payer)) {
    amount.Become({"hits"}, "count", static_cast<Points>(bonus.hits),
                  amount.total() * bonus.factor + bonus.extra);
  }
  return amount.total();
}

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_SHARE_H_
