#include "env/scoring/stake.h"

#include <algorithm>

#include "env/scoring/win_payment.h"

namespace zimo {
namespace {

float Ratio(int value, int known) {
  if (value <= 0 || known <= 0) return 1;
  return static_cast<float>(value) / static_cast<float>(known);
}

}  // namespace

float StakeOf(const Room& room, bool in_plain_wins) {
  const Rules& rules = room.rules();
  const float expected_hits = static_cast<float>(rules.bonus_tiles) / 4;
  if (in_plain_wins) {
    const Bonus<float> bonus = MeanBonus(rules, expected_hits);
    return static_cast<float>(rules.base_points) *
           (room.routes().plain_pay() * bonus.factor + bonus.extra) /
           static_cast<float>(rules.players);
  }
  constexpr float kUsualValue = 2;
  const float paid =
      UsualShare(rules, room.rows(), kUsualValue, /*self_draw=*/true,
                 /*with_dealer=*/false, 1, MeanBonus(rules, expected_hits));
  return static_cast<float>(rules.base_points) *
         (std::max(paid, 1.0F) / kUsualValue);
}

float ValueScale(const Rules& rules, const Rules& known) {
  if (rules.scoring != known.scoring) return 1;
  if (rules.scoring == Scoring::kZui) {
    return Ratio(rules.zui.win, known.zui.win);
  }
  if (rules.scoring == Scoring::kLadder) {
    return rules.raised
               ? Ratio(rules.raised_ladder.plain, known.raised_ladder.plain)
               : Ratio(rules.ladder.plain, known.ladder.plain);
  }
  // Where rows multiply, larger ones make another game, not a dearer one.
  const bool adds =
      rules.combine == Combine::kHighest || rules.combine == Combine::kSum;
  if (!adds || rules.patterns.empty() || known.patterns.empty() ||
      rules.patterns[0].name != known.patterns[0].name) {
    return 1;
  }
  return Ratio(rules.patterns[0].value, known.patterns[0].value);
}

}  // namespace zimo
